#pragma once

// A task that a model writes from a description.

#include "init/draft.h"
#include "util/files.h"

namespace hone {

std::string request_for_task(const std::string& words, const std::string& name, Target target);

// The files in a reply, as the model wrote them. Throws a UsageError unless they make a task.
TaskFiles files_in_reply(const std::string& reply, Target target);

// Says in each file who wrote it, and keeps the task from loading until it is approved.
TaskFiles awaiting_approval(TaskFiles files, const std::string& model, const std::string& words);

bool awaits_approval(const fs::path& folder);
void approve(const fs::path& folder);

}  // namespace hone
