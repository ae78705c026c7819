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

// A vendor's kernel is the task author's own: it may use any library, and may prepare.
enum class Author { candidate, vendor };

bool task_allows(const Task& task, std::string_view library);

// For the driver and the vendor libraries that `source` includes, as far as its author may use
// them.
std::vector<std::string> link_flags(const Task& task, std::string_view source, Author author);

}  // namespace hone
