#pragma once

#include "task/task.h"
#include "util/files.h"
#include "util/progress.h"

namespace hone {

struct CheckedPatch {
  std::string text;
  std::string evidence;  // in sentences
};

// The patch for a whole program's best regions in `folder`, a run or a task. It is applied by git
// to a fresh copy, which is built from clean and must give the original's results on every input.
CheckedPatch checked_patch(const fs::path& folder, Task task, Progress& progress);

}  // namespace hone
