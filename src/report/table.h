#pragma once

#include <string>
#include <vector>

namespace hone {

using Row = std::vector<std::string>;

// The first column is aligned left and the others right.
std::string format_table(const std::vector<Row>& rows, std::string_view indent = "");

}  // namespace hone
