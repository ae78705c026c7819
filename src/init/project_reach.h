#pragma once

#include "task/project.h"
#include "util/files.h"

namespace hone {

// Sets the root, the folder, and what is copied and readable, from the `../` paths in the project's
// commands, build files and includes. Of `also`, relative paths are copied and full ones readable.
void find_reach(Project& project, const fs::path& folder, const std::vector<std::string>& also);

}  // namespace hone
