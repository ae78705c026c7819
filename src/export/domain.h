#pragma once

// Where a kernel was checked, as rules that the exported code states and enforces.

#include "task/task.h"

namespace hone {

struct DomainRule {
  std::string text;       // as in "1 <= rows <= 16384"
  std::string condition;  // C++, over scalars that are int64_t or double
};

std::vector<DomainRule> domain_rules(const Task& task, ElementType precision);

// The only value that a scalar may have, as a literal of C++ and Python; empty if it has several.
std::string only_value(const Task& task, const Argument& scalar);

// The arrays, and then the rules, for a comment.
std::string describe_domain(const Task& task);

}  // namespace hone
