#pragma once

#include <atomic>
#include <ctime>
#include <thread>

#include "util/file_lock.h"

namespace hone {

// The right to write a run's folder, which one process has at a time.
//
// On a network file system a lock may be refused, or reach no further than this machine. So the
// holder also names itself in a file, and keeps rewriting it. A file that stops changing is a dead
// holder's. That compares no clocks.
class FolderClaim {
 public:
  // Throws a UsageError if another process has it.
  explicit FolderClaim(const fs::path& folder);
  FolderClaim(const FolderClaim&) = delete;
  FolderClaim& operator=(const FolderClaim&) = delete;
  ~FolderClaim();

  // Ends the process if it has hung for so long that another took over. Even a rollback would
  // then do harm. Cheap, unless it has hung.
  void stop_if_lost();

 private:
  bool is_ours() const;
  void verify();
  void keep_alive(const std::stop_token& stop);

  FileLock lock_;
  fs::path path_;
  std::string name_;
  UniqueFd file_;
  std::atomic<time_t> verified_at_ = time(nullptr);  // by a clock that also counts a suspend
  std::jthread keeper_;
};

}  // namespace hone
