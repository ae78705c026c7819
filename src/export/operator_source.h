#pragma once

#include "export/exportable.h"

namespace hone {

// A submission's operator is handed its outputs, and launches on the default queue.
enum class OperatorUse { package, submission };

// C++ for the host compiler that registers torch.ops.hone.NAME over the library's functions. It
// needs the library's header and runtime/export/call.h before it.
std::string operator_source(const Exportable& what, OperatorUse use);

// As Python spells it; empty for a scalar that must be passed.
std::string default_of(const Task& task, const Argument& scalar);

}  // namespace hone
