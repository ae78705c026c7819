#pragma once

#include <optional>

#include "judge/verdict.h"
#include "protocol/channel.h"
#include "util/file_lock.h"
#include "util/process.h"

namespace hone {

Command worker_command(std::vector<std::string> environment = {});

// A running hone-worker. Whatever goes wrong in it comes back as a Rejection.
class WorkerProcess {
 public:
  explicit WorkerProcess(const Command& command);

  // After a rejection the worker is of no further use.
  Outcome<Reply> ask(const Request& request, double limit_seconds,
                     const std::vector<int>& attached = {});
  // For requests that run no task code, so that any failure is the machine's.
  Reply require(const Request& request);

  // Lets it end by itself, so that a sanitizer around it writes its summary.
  void finish();

  // Keeps the lock until the process is gone.
  void hold(FileLock lock) { lock_ = std::move(lock); }

 private:
  WorkerProcess(std::pair<Channel, UniqueFd> ends, const Command& command);
  Rejection explain_death();

  std::optional<FileLock> lock_;
  Channel channel_;
  Process process_;
};

}  // namespace hone
