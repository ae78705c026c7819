#pragma once

#include "project/evidence.h"

namespace hone {

// Adds each kind of line in `text`, and a series for each of its numbers. Lines are of one kind if
// they differ only in numbers and spacing. `where` names the text.
void add_printed(const std::string& where, std::string_view text, const std::vector<Pattern>& masks,
                 Evidence& evidence);

}  // namespace hone
