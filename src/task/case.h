#pragma once

#include "task/task.h"

namespace hone {

// In a `bytes` expression, the size of one `real`.
constexpr std::string_view kRealBytesName = "real_bytes";

// Why the task cannot be run at this case, if it cannot. The rest of this file assumes that it can.
std::optional<std::string> problem_with(const Task& task, const Case& at);

std::vector<int64_t> shape_at(const Argument& argument, const Case& at);
size_t element_count(const Argument& argument, const Case& at);
size_t total_elements(const Task& task, const Case& at);

double compulsory_bytes(const Task& task, const Case& at, ElementType precision);
std::optional<double> flop_count(const Task& task, const Case& at);
FlopsUnit flops_unit_for(const Task& task, ElementType precision);

// "rows=3 cols=5", in the order of the arguments.
std::string describe_scalars(const Task& task, const Case& at);
// The same with the precision; for a whole program, its command.
std::string describe_case(const Task& task, const Case& at, ElementType precision);

}  // namespace hone
