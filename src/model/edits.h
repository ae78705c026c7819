#pragma once

// A reply may change its parent in place of repeating it:
//
//     <<<<<<< SEARCH
//     lines of the file
//     =======
//     what stands there instead
//     >>>>>>> REPLACE

#include <string>

#include "util/error.h"

namespace hone {

bool has_edits(std::string_view text);
std::string_view after_last_edit(std::string_view text);

// All of them in order, or none. Each must match in one place: as whole lines, else as whole lines
// apart from their indentation, else as part of a line that cuts no name.
Result<std::string> apply_edits(const std::string& source, std::string_view reply);

}  // namespace hone
