#pragma once

#include <string>
#include <vector>

namespace hone {

using Row = std::vector<std::string>;

// The first column is aligned left and the others right.
std::string format_table(const std::vector<Row>& rows, std::string_view indent = "");

// On one line, and with nothing that Markdown or HTML would act on.
std::string as_markdown_text(std::string_view text);
// The first row is the heading.
std::string markdown_table(const std::vector<Row>& rows);

// By RFC 4180. A cell that a spreadsheet would take for a formula gets an apostrophe in front.
std::string csv_table(const std::vector<Row>& rows);

}  // namespace hone
