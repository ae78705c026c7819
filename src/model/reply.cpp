#include "model/reply.h"

#include <vector>

#include "util/text.h"

namespace hone {
namespace {

constexpr size_t kMaxIdeaBytes = 400;

// Some servers send the closing tag alone, so all before it counts as reasoning.
std::string_view without_reasoning(std::string_view text) {
  for (const std::string tag : {"think", "thinking"}) {
    const std::string closing = "</" + tag + ">";
    if (const size_t end = text.rfind(closing); end != std::string_view::npos) {
      text.remove_prefix(end + closing.size());
    }
    if (trim(text).starts_with("<" + tag + ">")) return {};
  }
  return text;
}

struct Parts {
  std::vector<std::string> blocks;
  std::vector<std::string_view> prose;
  bool ends_in_a_block = false;
};

// A block that is never closed runs to the end.
Parts split_blocks(std::string_view text) {
  Parts parts;
  size_t open_fence = 0;
  for (const std::string_view line : split_lines(text)) {
    const std::string_view bare = trim(line);
    const size_t ticks = std::min(bare.find_first_not_of('`'), bare.size());
    if (open_fence > 0 && ticks >= open_fence && ticks == bare.size()) {
      open_fence = 0;
    } else if (open_fence > 0) {
      parts.blocks.back().append(line).push_back('\n');
    } else if (ticks >= 3 && !contains(bare.substr(ticks), "`")) {
      open_fence = ticks;
      parts.blocks.emplace_back();
    } else if (!bare.empty()) {
      parts.prose.push_back(bare);
    }
  }
  parts.ends_in_a_block = open_fence > 0;
  return parts;
}

// A body must follow: a quoted signature or an example of a call is no kernel.
bool defines_run(std::string_view code) {
  for (size_t at = code.find("run"); at != std::string_view::npos; at = code.find("run", at + 1)) {
    if (!trim(code.substr(0, at)).ends_with("void") || !trim(code.substr(at + 3)).starts_with('('))
      continue;
    const size_t end = code.find_first_of("{;", at);
    if (end != std::string_view::npos && code[end] == '{') return true;
  }
  return false;
}

std::string find_idea(const std::vector<std::string_view>& prose) {
  for (const std::string_view line : prose) {
    const std::string plain = replace_all(line, "**", "");
    if (lower_case(plain).starts_with("idea:"))
      return shorten(trim(plain.substr(5)), kMaxIdeaBytes);
  }
  return prose.empty() ? "" : shorten(prose.front(), kMaxIdeaBytes);
}

}  // namespace

Result<ProposedKernel> parse_reply(const Completion& completion) {
  if (completion.ending == Ending::truncated)
    return fail("the reply was cut off at the token limit");
  if (completion.ending == Ending::refused) return fail("the model refused");
  const std::string text = normalize_newlines(completion.text);
  const std::string_view answer = without_reasoning(text);
  const Parts parts = split_blocks(answer);
  const auto kernel = std::find_if(parts.blocks.rbegin(), parts.blocks.rend(), defines_run);
  if (kernel != parts.blocks.rend()) return ProposedKernel{*kernel, find_idea(parts.prose)};
  // The kernel's own text may hold the tag that ends reasoning.
  if (const Parts whole = split_blocks(text); !whole.blocks.empty() && !whole.ends_in_a_block &&
                                              contains(whole.blocks.back(), "</think") &&
                                              defines_run(whole.blocks.back())) {
    return ProposedKernel{whole.blocks.back(), ""};
  }
  // A person may copy a kernel file into the inbox as it is.
  if (parts.blocks.empty() && defines_run(answer)) return ProposedKernel{std::string(answer), ""};
  return fail("the reply had no code block with a whole file that defines `run`");
}

}  // namespace hone
