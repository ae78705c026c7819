#include "report/table.h"

#include <fmt/format.h>

#include "util/text.h"

namespace hone {

std::string format_table(const std::vector<Row>& rows, std::string_view indent) {
  std::vector<size_t> widths;
  for (const Row& row : rows) {
    widths.resize(std::max(widths.size(), row.size()));
    for (size_t i = 0; i < row.size(); ++i) widths[i] = std::max(widths[i], row[i].size());
  }
  std::string text;
  for (const Row& row : rows) {
    text += fmt::format("{}{:<{}}", indent, row.at(0), widths[0]);
    for (size_t i = 1; i < row.size(); ++i) text += fmt::format("  {:>{}}", row[i], widths[i]);
    text += '\n';
  }
  return text;
}

std::string as_markdown_text(std::string_view text) {
  std::string escaped;
  for (size_t i = 0; i < text.size(); ++i) {
    // An underscore inside a word means nothing, and names are full of them.
    const bool is_inner = i > 0 && i + 1 < text.size() && is_name_character(text[i - 1]) &&
                          text[i - 1] != '_' && is_name_character(text[i + 1]);
    if (contains("\\`*[]<>|&#~$", text.substr(i, 1)) || (text[i] == '_' && !is_inner))
      escaped += '\\';
    escaped += text[i] == '\n' || text[i] == '\r' ? ' ' : text[i];
  }
  return escaped;
}

std::string markdown_table(const std::vector<Row>& rows) {
  std::string text;
  for (const Row& row : rows) {
    for (const std::string& cell : row) text += "| " + as_markdown_text(cell) + " ";
    text += "|\n";
    if (&row != &rows.front()) continue;
    for (size_t i = 0; i < row.size(); ++i) text += i == 0 ? "|---" : "|--:";
    text += "|\n";
  }
  return text;
}

std::string csv_table(const std::vector<Row>& rows) {
  std::string text;
  for (Row row : rows) {
    for (std::string& cell : row) {
      if (const auto start = trim(cell).substr(0, 1); !start.empty() && contains("=+-@", start))
        cell.insert(0, "'");
      if (cell.find_first_of("\",\r\n") != std::string::npos)
        cell = fmt::format("\"{}\"", replace_all(cell, "\"", "\"\""));
    }
    text += join(row, ",") + "\r\n";
  }
  return text;
}

}  // namespace hone
