#pragma once

#include <string>

namespace hone {

enum class Dialect { cpp, python };

// The text of a valid Expression as code with the same meaning. Pasting it would not do: C++ has
// no overflow check and reads 010 as eight, and Python rounds and binds its operators differently.
// The code calls the functions of runtime/export/arithmetic.h, or those of operator.py.in.
std::string formula(std::string_view expression, Dialect dialect);

}  // namespace hone
