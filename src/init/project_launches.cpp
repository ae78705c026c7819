#include "init/project_launches.h"

#include "util/text.h"

namespace hone {
namespace {

constexpr size_t kShortLines = 40;

using Tokens = std::vector<Token>;

size_t next(const Tokens& tokens, size_t from, std::string_view text) {
  while (from + 1 < tokens.size() && tokens[from].text != text) ++from;
  return from;
}

// The index of the last token of the statement that begins at `first`.
size_t statement_end(const Tokens& tokens, size_t first) {
  if (first + 2 >= tokens.size()) return tokens.size() - 1;
  if (tokens[first].text == "{") return closing_bracket(tokens, first);
  const bool governs = is_one_of(tokens[first].text, std::array{"for", "while", "if"}) &&
                       tokens[first + 1].text == "(";
  return governs ? statement_end(tokens, closing_bracket(tokens, first + 1) + 1)
                 : next(tokens, first, ";");
}

// One function that launches the kernel.
class Launcher {
 public:
  Launcher(const Sources& sources, const Sources::Entry& entry, std::vector<Region>& regions)
      : sources_(sources),
        entry_(entry),
        tokens_(tokenize(entry.declaration->text)),
        regions_(regions) {}

  void add_launches_of(const std::string& kernel) {
    for (size_t at = 0; at < tokens_.size(); ++at) {
      if (tokens_[at].text != kernel) continue;
      const size_t open = next(tokens_, at, "<<<");
      const bool by_brackets = open < next(tokens_, at, ";") && open < next(tokens_, at, "(");
      if (!by_brackets && !contains(entry_.declaration->text, "cudaLaunch")) continue;
      add_surroundings(at);
      if (by_brackets) add_sizes(open);
    }
  }

 private:
  void add(size_t first, size_t last) {
    const size_t above = entry_.declaration->first_line - 1;
    regions_.push_back(
        {entry_.file->name, above + tokens_[first].line, above + tokens_[last].line});
  }

  size_t statement_start(size_t at) const {
    while (at > 0 && !is_one_of(tokens_[at - 1].text, std::array{";", "{", "}"}) &&
           !tokens_[at - 1].is_directive()) {
      --at;
    }
    return at;
  }

  void add_surroundings(size_t at) {
    if (tokens_.back().line <= kShortLines && entry_.declaration->names[0] != "main")
      return regions_.push_back(entry_.region());
    for (size_t first = 0; first < at; ++first) {
      if (tokens_[first].text != "for" && tokens_[first].text != "while") continue;
      const size_t last = statement_end(tokens_, first);
      if (last > at && tokens_[last].line - tokens_[first].line < kShortLines)
        return add(first, last);
    }
    add(statement_start(at), next(tokens_, at, ";"));
  }

  // The grid follows from the problem's size, which is not to change, so only the block's constants
  // are followed out of the function.
  void add_sizes(size_t open) {
    size_t argument = 0;
    for (size_t at = open + 1, depth = 0; at < next(tokens_, open, ">>>"); ++at) {
      const std::string_view text = tokens_[at].text;
      depth += text == "(" ? 1 : text == ")" ? -1 : 0;
      argument += text == "," && depth == 0 ? 1 : 0;
      if (argument < 2 && is_identifier(text)) add_size(std::string(text), open, argument == 1);
    }
  }

  void add_size(const std::string& name, size_t before, bool of_block) {
    const size_t body = next(tokens_, 0, "{");
    for (size_t at = before; --at > body;) {
      const std::string_view type = tokens_[at - 1].text;
      const bool declares =
          (is_identifier(type) || (type == "," && tokens_[statement_start(at)].text == "dim3")) &&
          is_one_of(tokens_[at + 1].text, std::array{"=", "(", "{"});
      if (tokens_[at].text != name || !declares) continue;
      const std::string lower = lower_case(name);
      if (of_block || type == "dim3" || type == "," || contains(lower, "block") ||
          contains(lower, "grid"))
        add(statement_start(at), next(tokens_, at, ";"));
      for (size_t use = at + 1; of_block && use < next(tokens_, at, type == "dim3" ? ")" : ";");
           ++use) {
        if (is_identifier(tokens_[use].text)) add_size(std::string(tokens_[use].text), at, true);
      }
      return;
    }
    if (!of_block) return;
    for (const Sources::Entry& found : sources_.named(name, *entry_.file)) {
      if (found.declaration->kind == Declaration::Kind::macro ||
          (found.declaration->kind == Declaration::Kind::other &&
           contains(found.declaration->text, "const"))) {
        regions_.push_back(found.region());
      }
    }
  }

  const Sources& sources_;
  const Sources::Entry& entry_;
  Tokens tokens_;
  std::vector<Region>& regions_;
};

}  // namespace

std::vector<Region> launch_regions(const Sources& sources, const std::string& kernel) {
  std::vector<Region> regions;
  for (const Sources::Entry& entry : sources.where([&](const Declaration& found) {
         return found.kind == Declaration::Kind::function && found.names[0] != kernel &&
                found.uses.contains(kernel);
       })) {
    Launcher(sources, entry, regions).add_launches_of(kernel);
  }
  return regions;
}

}  // namespace hone
