#pragma once

// From a candidate's text to the files that it changes. The judge builds these very files and the
// patch is made from them, so what was judged is what the user gets.

#include "task/task.h"
#include "util/error.h"

namespace hone {

// Whole files, by their paths from the project's root.
using FileTexts = std::map<std::string, std::string>;

// All that a candidate could change, as the user has them.
FileTexts original_files(const Project& project);

// The same files under this candidate. Its flags go into the Makefile or CMakeLists.txt.
Result<FileTexts> changed_files(const Task& task, const FileTexts& originals,
                                const std::string& source);

}  // namespace hone
