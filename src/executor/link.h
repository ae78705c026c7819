#pragma once

#include <functional>

#include "executor/frames.h"
#include "executor/launchers.h"
#include "util/clock.h"
#include "util/unique_fd.h"

namespace hone {

// A running launcher, and the executor behind it. Its loss is a MachineError.
//
// This is no Process, which ends by SIGKILL and would leave srun no time to cancel its job. A
// launcher gets SIGTERM when this is destroyed, and also when hone dies, in whatever way.
class Link {
 public:
  // `on_log` hears each line of the launcher's standard error.
  Link(const Launcher& launcher, double silence_seconds,
       std::function<void(std::string_view)> on_log);
  Link(const Link&) = delete;
  Link& operator=(const Link&) = delete;
  ~Link();

  // Returns at once; the frame leaves during `receive`.
  void send(const Frame& frame) { unsent_ += encode_line(frame); }
  size_t unsent_bytes() const { return unsent_.size(); }

  // Waits for one event: a frame, bytes that moved, a beat that is due, or a write to the eventfd
  // `wake`. Where a job may wait in a queue, silence counts only after its first frame.
  std::optional<Frame> receive(int wake);

 private:
  std::optional<Frame> next_frame();
  void exchange(int wake);
  bool read_log();
  [[noreturn]] void report_end();

  double silence_seconds_;
  std::function<void(std::string_view)> on_log_;
  UniqueFd socket_;  // its standard input and output
  UniqueFd log_;
  UniqueFd lifeline_;
  pid_t pid_ = 0;
  FrameReader reader_;
  std::string unsent_;
  std::string log_line_;
  std::vector<std::string> last_log_lines_;
  bool may_be_queued_;
  bool greeted_ = false;
  Stopwatch since_heard_;
  Stopwatch since_beat_;
};

}  // namespace hone
