#pragma once

#include <string>

#include "compile/builder.h"

namespace hone {

// `source` as a file that needs nothing of hone's: its compile line on top, `real` declared and
// hone's headers inlined. It is still a valid kernel for the task.
std::string standalone_source(const Task& task, const std::string& source, const Builder& builder);

// Removes the top that standalone_source wrote, if there is one.
std::string without_standalone_header(const std::string& source);

// With the text of each <hone/...> header in place of its #include.
std::string with_hone_headers(std::string_view source);

}  // namespace hone
