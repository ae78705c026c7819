#pragma once

#include "project/changes.h"

namespace hone {

constexpr const char* kPatchFile = "best.patch";

// For `git apply` or `patch -p1` in the project's root. Empty if nothing differs.
std::string unified_diff(const FileTexts& before, const FileTexts& after);

// From the user's files to this candidate's.
Result<std::string> patch_for(const Task& task, const std::string& source);

}  // namespace hone
