#pragma once

// The tasks that come with hone. The build and the install both put a link to them beside the
// program, so it needs no path compiled in and can be moved.

#include <vector>

#include "util/files.h"

namespace hone {

// `path` if anything is there. Otherwise the bundled file or folder of that name, such as
// "science/transpose" or "tasks/science", if there is one; a name with a "." or ".." part is none.
fs::path local_or_bundled(const fs::path& path);

// Each suite, followed by its tasks: "cpu", "cpu/histogram", and so on.
std::vector<std::string> bundled_names();

}  // namespace hone
