#include "export/writing.h"

#include "util/embedded.h"
#include "util/json.h"
#include "util/text.h"

namespace hone {
namespace {

// Room for the mark before a line that its author wrapped at 100.
constexpr size_t kColumns = 103;

// Python refuses a whole file for one byte that is not UTF-8.
std::string sanitised(std::string_view text) {
  return printable(Json::parse(to_line(Json(text))).get<std::string>());
}

}  // namespace

std::string fill(const std::string& file, const Fields& fields) {
  const PromptTemplates templates(Fields{{file, embedded_file("runtime/export/" + file)}});
  return templates.render(file, fields) + "\n";
}

std::string as_comment(std::string_view text, std::string_view mark) {
  // At the end of a line, a backslash or its trigraph would take the next line into the comment.
  const std::string safe = replace_all(replace_all(sanitised(text), "\\", "/"), "?\?/", "? ?/");
  std::vector<std::string> lines;
  for (const std::string_view line : split_lines(safe)) {
    const std::string start = std::string(mark) + (line.starts_with(' ') ? "  " : "");
    lines.push_back(start);
    for (const std::string& word : split_words(line)) {
      if (lines.back() != start && lines.back().size() + word.size() >= kColumns)
        lines.push_back(start);
      lines.back() += " " + word;
    }
  }
  return join(lines, "\n");
}

std::string as_literal(std::string_view text) { return to_line(Json(sanitised(text))); }

std::string as_python_list(const std::vector<std::string>& words) {
  std::vector<std::string> literals;
  literals.reserve(words.size());
  for (const std::string& word : words) literals.push_back(as_literal(word));
  return "[" + join(literals, ", ") + "]";
}

std::string as_python_block(std::string_view text) {
  const std::string escaped = replace_all(sanitised(text), "\\", "\\\\");
  return "'''\n" + replace_all(escaped, "''", "\\'\\'") + "\n'''";
}

}  // namespace hone
