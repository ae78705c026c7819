#pragma once

#include "init/hints.h"

namespace hone {

// A line of task.toml that starts so is no TOML, so the task does not load and the error quotes it.
constexpr std::string_view kQuestionMark = "? ";

// With the routine's open questions on top.
std::string task_toml(const Routine& routine, const Hints& hints, const std::string& name,
                      Target target);

std::string reference_file_of(const Routine& routine);
std::string data_file_of(const Parameter& array);

// Any bytes, as TOML can hold them.
std::string toml_string(std::string_view text);
// One line of any text, after `mark`. It cannot end the comment, nor continue it on the next line.
std::string comment_line(std::string_view mark, std::string_view text);

}  // namespace hone
