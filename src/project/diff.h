#pragma once

#include "project/changes.h"

namespace hone {

// For `git apply` or `patch -p1` in the project's root. Empty if nothing differs.
std::string unified_diff(const FileTexts& before, const FileTexts& after);

}  // namespace hone
