#include "model/reply.h"

#include "model/edits.h"
#include "task/regions.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr size_t kMaxIdeaBytes = 400;
constexpr size_t kMaxPlanBytes = 12000;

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

// A whole program's regions count. Else a body must follow: a quoted signature or an example of a
// call is no kernel.
bool is_whole_file(std::string_view code) {
  if (has_region_heading(code)) return true;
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

Result<std::string> whole_text(const Completion& completion) {
  if (completion.ending == Ending::truncated)
    return fail("the reply was cut off at the token limit");
  if (completion.ending == Ending::refused) return fail("the model refused");
  return normalize_newlines(completion.text);
}

// In lower case, without the marks of a heading or of emphasis.
std::string plain_words(std::string_view line) {
  const std::string plain = lower_case(replace_all(line, "**", ""));
  return std::string(
      trim(std::string_view(plain).substr(std::min(plain.find_first_not_of("# "), plain.size()))));
}

bool starts_a_plan(std::string_view line) {
  const std::string plain = plain_words(line);
  const size_t end = plain.find_first_not_of("0123456789 ", 4);
  return plain.starts_with("plan") &&
         (end == std::string::npos || contains(":.", plain.substr(end, 1)) ||
          (end > 5 && plain[end] == '-'));
}

Result<ProposedKernel> whole_file_in(const std::string& text, std::string_view answer) {
  const Parts parts = split_blocks(answer);
  const auto kernel = std::find_if(parts.blocks.rbegin(), parts.blocks.rend(), is_whole_file);
  if (kernel != parts.blocks.rend()) return ProposedKernel{*kernel, find_idea(parts.prose)};
  // The kernel's own text may hold the tag that ends reasoning.
  if (const Parts whole = split_blocks(text); !whole.blocks.empty() && !whole.ends_in_a_block &&
                                              contains(whole.blocks.back(), "</think") &&
                                              is_whole_file(whole.blocks.back())) {
    return ProposedKernel{whole.blocks.back(), ""};
  }
  // A person may copy a kernel file into the inbox as it is.
  if (parts.blocks.empty() && is_whole_file(answer)) return ProposedKernel{std::string(answer), ""};
  return fail(
      "the reply had no code block with a whole file, which defines `run` or holds every region");
}

}  // namespace

std::vector<std::string> code_blocks_in(std::string_view reply) {
  return split_blocks(without_reasoning(reply)).blocks;
}

Result<ProposedKernel> parse_reply(const Completion& completion, const std::string& parent) {
  const auto text = whole_text(completion);
  if (!text) return fail(text.error());
  const std::string_view answer = without_reasoning(*text);
  if (!has_edits(answer)) return whole_file_in(*text, answer);
  // A whole file after the edits is the model's last word.
  const std::string idea = find_idea(split_blocks(answer).prose);
  if (const Parts parts = split_blocks(answer);
      !parts.blocks.empty() && !has_edits(parts.blocks.back()) &&
      is_whole_file(parts.blocks.back()) &&
      contains(after_last_edit(answer), parts.blocks.back())) {
    return ProposedKernel{parts.blocks.back(), idea};
  }
  if (parent.empty()) return fail("the reply held edits, and there was no file to edit");
  return apply_edits(parent, answer).map([&](std::string source) {
    return ProposedKernel{std::move(source), has_edits(idea) ? "" : idea};
  });
}

Result<std::vector<std::string>> parse_plans(const Completion& completion) {
  const auto text = whole_text(completion);
  if (!text) return fail(text.error());
  const std::string_view answer = trim(without_reasoning(*text));
  if (answer.empty()) return fail("the reply held no plan");
  std::vector<std::string> found;
  for (const std::string_view line : split_lines(answer)) {
    if (starts_a_plan(line)) found.emplace_back();
    if (!found.empty()) found.back().append(line).push_back('\n');
  }
  if (found.empty()) found.emplace_back(answer);
  std::vector<std::string> plans;
  std::vector<std::string> bodies;  // without their numbers, to find repeats
  for (const std::string& plan : found) {
    const std::string body = plain_words(std::string_view(plan).substr(plan.find(':') + 1));
    if (body.empty() || is_one_of(body, bodies)) continue;
    bodies.push_back(body);
    plans.push_back(shorten(trim(plan), kMaxPlanBytes));
  }
  if (plans.empty()) return fail("the reply held no plan");
  return plans;
}

bool names_plans(const Completion& completion) {
  const auto prose = split_blocks(without_reasoning(completion.text)).prose;
  return std::any_of(prose.begin(), prose.end(), starts_a_plan);
}

Result<std::vector<std::string>> parse_flags(const Completion& completion) {
  constexpr std::string_view kStart = "flags:";
  const auto text = whole_text(completion);
  if (!text) return fail(text.error());
  const auto lines = split_lines(without_reasoning(*text));
  const auto line = std::find_if(lines.rbegin(), lines.rend(), [&](std::string_view one) {
    return plain_words(one).starts_with(kStart);
  });
  if (line == lines.rend()) return fail("the reply had no line that starts with `Flags:`");
  const std::string plain = replace_all(replace_all(*line, "**", ""), "`", "");
  std::vector<std::string> flags = split_words(std::string_view(plain).substr(plain.find(':') + 1));
  if (!flags.empty() && lower_case(flags[0]).starts_with("none")) flags.clear();
  return flags;
}

}  // namespace hone
