#pragma once

#include "task/task.h"

namespace hone {

// A task that `hone init` is about to write.
struct Draft {
  TaskFiles files;
  std::vector<std::string> notes = {};  // what the user should know before trusting it
};

}  // namespace hone
