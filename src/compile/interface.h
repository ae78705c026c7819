#pragma once

// The functions that task code defines, and the forced include that declares and wraps them.
// Declaring them first turns a wrong signature into a compile error. The wrappers give the worker
// one signature to call for every task, with no foreign-function library.

#include <string>

#include "task/task.h"

namespace hone {

// Takes a pointer for each array, and for each scalar a pointer to an int64_t or a double.
// Returns null, or a complaint.
using EntryPoint = const char* (*)(void* const* arguments);
using WorkspaceEntryPoint = size_t (*)(void* const* arguments);

constexpr const char* kCallSymbol = "hone_call";
constexpr const char* kPrepareSymbol = "hone_prepare";
constexpr const char* kReleaseSymbol = "hone_release";
constexpr const char* kWorkspaceSymbol = "hone_workspace_bytes";

// After the task's arguments come:
//   run        the workspace, and on CUDA the stream
//   inputs     (which has no pure outputs) the seed and the kind
//   check      the oracle's outputs, the inout arrays as they were, and epsilon
enum class Function { run, reference, inputs, check };
constexpr EnumNames<Function, 4> kFunctionNames{{"run", "reference", "inputs", "check"}};

enum class Language { cuda, cpp, c };
enum class Preparation { forbidden, allowed };

// As a user writes them, with `extern "C"` and without a semicolon.
std::string declaration_of(const Task& task, Function function);
std::string workspace_declaration(const Task& task);
std::string prepare_declaration(const Task& task);

// True if `real` or an argument needs <hone/types.h>.
bool uses_16_bit_types(const Task& task, ElementType real);

std::string forced_include(const Task& task, Function function, ElementType real, Language language,
                           Preparation preparation = Preparation::forbidden);

// The reference, wrapped as a kernel.
std::string reference_as_kernel(const Task& task);

}  // namespace hone
