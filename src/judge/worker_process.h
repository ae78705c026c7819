#pragma once

#include <mutex>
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
  // For a worker beside others on one GPU: it runs kernels only while it has this locked.
  void take_turns_by(std::mutex& turn) { turn_ = &turn; }

 private:
  WorkerProcess(std::pair<Channel, UniqueFd> ends, const Command& command);
  Outcome<Reply> exchange(const std::string& text, double limit_seconds,
                          const std::vector<int>& attached = {});
  Outcome<Reply> execute_in_turn(Execute request, double limit_seconds,
                                 const std::vector<int>& attached);
  std::unique_lock<std::mutex> wait_for_turn();
  Rejection explain_death();

  std::optional<FileLock> lock_;
  std::mutex* turn_ = nullptr;
  Channel channel_;
  Process process_;
};

}  // namespace hone
