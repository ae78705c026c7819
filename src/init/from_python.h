#pragma once

#include "init/draft.h"
#include "util/files.h"
#include "util/progress.h"

namespace hone {

// From a KernelBench-style file or a GPU MODE reference.py. `sizes` holds NAME=VALUE entries, for
// a file that does not give its own.
Draft draft_from_python(const fs::path& file, Target target, const std::vector<std::string>& sizes,
                        Progress& progress);

}  // namespace hone
