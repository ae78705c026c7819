#pragma once

#include <string>
#include <vector>

#include "compile/interface.h"
#include "compile/toolchain.h"

namespace hone {

// What the judge compiles with, and what the line at the top of an exported kernel repeats.
std::vector<std::string> host_flags(Language language);
std::vector<std::string> nvcc_flags(const CudaToolkit& toolkit, const std::string& architecture);

// The flags of a kernel's `// flags:` lines. Any that is not on the allow-list is an error.
Result<std::vector<std::string>> requested_flags(std::string_view source, Target target);
// The allow-list; N stands for a number.
std::vector<std::string> allowed_flags(Target target);

// For the vendor libraries that `source` includes.
std::vector<std::string> link_flags(std::string_view source);

}  // namespace hone
