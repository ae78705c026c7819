#include "executor/uplink.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/eventfd.h>
#include <sys/wait.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstring>
#include <iostream>
#include <thread>

#include "util/exit_status.h"
#include "util/process.h"

namespace hone {
namespace {

// A laptop that went to sleep must not hold a GPU for the rest of the day.
constexpr int kMostSilenceMilliseconds = 10 * 60 * 1000;
// Beyond this the sender waits, so that a large file does not pile up in memory.
constexpr size_t kMostFramesWaiting = 64;

int signal_event = -1;
std::atomic<int> last_signal = 0;
std::atomic<bool> leaving = false;

void note_signal(int number) {
  last_signal = number;
  leaving = true;
  eventfd_write(signal_event, 1);
}

void ignore_signal(int /*number*/) {}

}  // namespace

Uplink& Uplink::open() {
  static auto* const uplink = new Uplink;
  return *uplink;
}

Uplink::Uplink() : output_(fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, 0)) {
  dup2(STDERR_FILENO, STDOUT_FILENO);
  setenv("TMPDIR", scratch().c_str(), 1);
  signal_event = eventfd(0, EFD_CLOEXEC);
  // After SIGCONT, the job has been suspended, and a deadline or a time would blame the kernel.
  for (const int number : {SIGINT, SIGTERM, SIGHUP, SIGCONT}) std::signal(number, note_signal);
  std::signal(SIGPIPE, ignore_signal);  // children would inherit SIG_IGN
  send({FrameKind::hello, executor_version()});
  std::thread([this] { listen(); }).detach();
  std::thread([this] { beat(); }).detach();
}

void Uplink::send(const Frame& frame) {
  const std::string line = encode_line(frame);
  const std::lock_guard lock(sending_);
  for (std::string_view rest = line; !rest.empty() && !leaving;) {
    pollfd output{output_.get(), POLLOUT, 0};
    poll(&output, 1, -1);
    const ssize_t count = write(output_.get(), rest.data(), rest.size());
    if (count >= 0) rest.remove_prefix(count);
    if (count < 0 && errno != EINTR && errno != EAGAIN) note_signal(SIGPIPE);
  }
}

Frame Uplink::receive() {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [this] { return !frames_.empty(); });
  Frame frame = std::move(frames_.front());
  frames_.pop_front();
  changed_.notify_all();
  return frame;
}

void Uplink::beat() {
  while (true) {
    std::this_thread::sleep_for(std::chrono::duration<double>(kBeatSeconds));
    send({FrameKind::beat});
  }
}

void Uplink::listen() try {
  FrameReader reader;
  std::array<char, 65536> block{};
  while (true) {
    std::array<pollfd, 2> watched{{{STDIN_FILENO, POLLIN, 0}, {signal_event, POLLIN, 0}}};
    if (poll(watched.data(), watched.size(), kMostSilenceMilliseconds) == 0)
      throw MachineError("the coordinator has been silent for ten minutes");
    if (leaving) {
      std::cerr << std::string("the executor got a signal: ") + strsignal(last_signal) + "\n";
      leave(kCannotDo);
    }
    if (watched[0].revents == 0) continue;
    const ssize_t count = read(STDIN_FILENO, block.data(), block.size());
    if (count < 0 && (errno == EINTR || errno == EAGAIN)) continue;
    if (count <= 0) leave(kDone);
    reader.add({block.data(), static_cast<size_t>(count)});
    while (auto frame = reader.next()) {
      if (frame->kind == FrameKind::beat) continue;
      std::unique_lock lock(mutex_);
      changed_.wait(lock, [this] { return frames_.size() < kMostFramesWaiting; });
      frames_.push_back(std::move(*frame));
      changed_.notify_all();
    }
  }
} catch (const std::exception& error) {
  std::cerr << std::string("hone: ") + error.what() + "\n";
  leave(kCannotDo);
}

// The main thread may be anywhere, so nothing is destroyed in order. A copy of this process kills
// the children, since only the handler of a fatal signal knows them, and this one is to end well.
void Uplink::leave(int status) {
  leaving = true;
  if (const pid_t copy = fork(); copy == 0) {
    std::signal(SIGTERM, SIG_DFL);
    kill_children_on_signals();
    raise(SIGTERM);
    _exit(status);
  } else if (copy > 0) {
    waitpid(copy, nullptr, 0);
  }
  std::error_code ignored;
  fs::remove_all(scratch(), ignored);
  _exit(status);
}

}  // namespace hone
