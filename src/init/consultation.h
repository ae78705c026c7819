#pragma once

// Asks a model until its reply will do. Every prompt and reply is kept in the task's inbox, whoever
// answers, so the same command goes on where it stopped and no call is paid for twice.

#include <functional>

#include "model/inbox.h"
#include "util/progress.h"

namespace hone {

// Is given a reply without its reasoning, and the model's name. A UsageError that it throws goes
// back to the model, unless it is about the user's own code.
using TakeReply = std::function<void(const std::string& reply, const std::string& model)>;

struct Consultation {
  fs::path folder;
  ModelSettings model;
  int64_t max_calls;

  // False, after saying what to do, while a prompt waits in the inbox.
  bool settle(const std::string& request, const TakeReply& take, Progress& progress) const;
};

}  // namespace hone
