#pragma once

// The folder that `hone init` writes. It never replaces a file that the user made or changed.

#include "init/draft.h"
#include "util/files.h"

namespace hone {

// Throws a UsageError unless the folder is new or empty, or holds only an inbox and an unfinished
// draft that nobody has edited.
void refuse_used_folder(const fs::path& folder);

// Refuses a used folder, and then writes the files. They count as unfinished, so that the next
// `hone init` may replace them, until finish_draft is called.
void write_draft(const fs::path& folder, const Draft& draft);
void finish_draft(const fs::path& folder);

// The name of a task that is written to this folder.
std::string name_of_task_in(const fs::path& folder);

// Of any size and content.
std::string read_whole_file(const fs::path& path);

}  // namespace hone
