#pragma once

#include <condition_variable>
#include <deque>
#include <mutex>

#include "executor/frames.h"
#include "util/files.h"
#include "util/unique_fd.h"

namespace hone {

// An executor's end of the line, on standard input and output. It beats and listens on threads of
// its own, and ends the process, even in the middle of a kernel, when the coordinator has gone or
// the scheduler takes the machine. So there is one, which is never destroyed.
class Uplink {
 public:
  static Uplink& open();

  void send(const Frame& frame);
  Frame receive();

  // Removed when the process ends.
  const fs::path& scratch() const { return scratch_.path(); }

 private:
  Uplink();
  [[noreturn]] void listen();
  [[noreturn]] void beat();
  [[noreturn]] void leave(int status);

  TemporaryFolder scratch_;
  UniqueFd output_;
  std::mutex sending_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<Frame> frames_;
};

}  // namespace hone
