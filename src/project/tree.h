#pragma once

// Private copies of a user's files.

#include <map>

#include "task/project.h"
#include "util/files.h"

namespace hone {

// C, C++, CUDA or Fortran, by its name.
bool is_source_file(const fs::path& path);
bool is_fortran_file(const fs::path& path);

// The regular files that a copy of the project holds, from its root and sorted. Left out are
// version control, hone's tasks and runs, and CMake's build folders, which remember where they were
// made.
std::vector<fs::path> project_files(const Project& project);

// `to` stands for the root. Links become files, so nothing written to the copy reaches the user's.
void copy_project(const Project& project, const fs::path& to);

// As it is, links and times included.
void copy_tree(const fs::path& from, const fs::path& to);

// Makes every source newer than what was built from it.
void touch_sources(const fs::path& folder);

// When each regular file last changed, by a clock that no program can set back.
std::map<std::string, int64_t> stamps_in(const fs::path& folder);

// Of a file that generated code wrote: it fails for a link, a pipe, or more than `most_bytes`.
Result<std::string> read_bytes(const fs::path& path, size_t most_bytes);

}  // namespace hone
