#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace hone {

// As the source spells it, with template arguments and without parameters.
std::string kernel_name(const std::string& mangled);

// A failed build's log, cut down to its first errors.
std::string condense_errors(std::string_view log);

// From ptxas: a line for each kernel with its registers, shared memory and spills, and any
// warning that costs speed.
std::string summarize_resources(std::string_view log);

// The prerequisites in a make rule, as the compiler's -MD writes it.
std::vector<std::string> parse_dependencies(std::string_view rule);

}  // namespace hone
