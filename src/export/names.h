#pragma once

#include <string>

namespace hone {

// `asked`, or else the task's name as an identifier. Refuses one that C++ or Python could not use.
std::string function_name(const std::string& asked, const std::string& task_name);

// An argument's name, with an underscore after it where Python has another use for the word.
std::string python_name(const std::string& argument);

}  // namespace hone
