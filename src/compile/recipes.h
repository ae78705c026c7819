#pragma once

#include "compile/builder.h"
#include "compile/flags.h"

namespace hone {

// Fails if the kernel asks for a flag that is not allowed.
Result<Recipe> kernel_recipe(const Task& task, const std::string& source, ElementType precision,
                             Author author);
// For the reference, inputs.cpp and check.cpp.
std::string file_of(const Task& task, Function function);
Recipe task_code_recipe(const Task& task, Function function, ElementType real, Language language);

// What `real` is in each build of the reference. The first gives the answer.
std::vector<ElementType> reference_forms(const Task& task);
bool has_fortran_reference(const Task& task);
bool has_python_reference(const Task& task);
bool reference_uses_for_each(const Task& task);
// kernel.cu, or else the reference where that runs on the task's target.
std::optional<std::string> starting_kernel(const Task& task);

// Why a candidate that included these headers is refused, if it is.
std::optional<std::string> forbidden_library(const Task& task,
                                             const std::vector<std::string>& headers);

}  // namespace hone
