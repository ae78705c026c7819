#include "executor/link.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/eventfd.h>
#include <sys/socket.h>
#include <sys/wait.h>

#include <csignal>
#include <cstring>

#include "util/process.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr size_t kLogLinesKept = 6;
constexpr size_t kMostLogLineBytes = 4096;
constexpr double kPartingSeconds = 2;
constexpr double kCancellingSeconds = 10;

// Only hone holds the other end of descriptor 3, so `read` returns when hone lets go or dies.
constexpr const char* kWatcher =
    R"({ trap '' TERM; read -r _ <&3; kill -TERM 0; kill -CONT 0; } >/dev/null 2>&1 &
exec "$@" 3<&-)";

std::pair<UniqueFd, UniqueFd> connected_pair() {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    throw MachineError("cannot create a socket: " + system_reason());
  return {UniqueFd(ends[0]), UniqueFd(ends[1])};
}

// `descriptors` become the child's 0, 1, 2 and 3.
pid_t spawn(const Launcher& launcher, const std::array<int, 4>& descriptors) {
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  for (int i = 0; i < std::ssize(descriptors); ++i)
    posix_spawn_file_actions_adddup2(&actions, descriptors.at(i), i);
  sigset_t defaults;
  sigemptyset(&defaults);
  sigaddset(&defaults, SIGTERM);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigdefault(&attributes, &defaults);
  // Without a terminal, a launcher that wants a password fails, where it would stop and wait.
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSID | POSIX_SPAWN_SETSIGDEF);
  std::vector<std::string> words = {"/bin/sh", "-c", kWatcher, "sh"};
  words.insert(words.end(), launcher.words.begin(), launcher.words.end());
  std::vector<std::string> environment = launcher.environment;
  pid_t pid = 0;
  const int error = posix_spawn(&pid, words[0].c_str(), &actions, &attributes,
                                as_c_array(words).data(), as_c_array(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0)
    throw MachineError(fmt::format("cannot start {}: {}", launcher.words[0], std::strerror(error)));
  return pid;
}

// Left unreaped, the child keeps its group's number from being reused.
std::optional<siginfo_t> end_within(pid_t pid, double seconds) {
  for (const Deadline deadline(seconds); !deadline.passed(); usleep(10000)) {
    siginfo_t info{};
    if (waitid(P_PID, pid, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0)
      return info;
  }
  return std::nullopt;
}

}  // namespace

Link::Link(const Launcher& launcher, double silence_seconds,
           std::function<void(std::string_view)> on_log)
    : silence_seconds_(silence_seconds),
      on_log_(std::move(on_log)),
      may_be_queued_(launcher.may_wait_in_queue) {
  auto [socket, its_socket] = connected_pair();
  auto [log, its_log] = connected_pair();
  auto [lifeline, its_lifeline] = connected_pair();
  pid_ = spawn(launcher, {its_socket.get(), its_socket.get(), its_log.get(), its_lifeline.get()});
  socket_ = std::move(socket);
  log_ = std::move(log);
  lifeline_ = std::move(lifeline);
}

Link::~Link() {
  // An executor ends with its input, and its job then counts as completed, not as cancelled.
  shutdown(socket_.get(), SHUT_WR);
  if (greeted_) end_within(pid_, kPartingSeconds);
  lifeline_ = {};
  // The launcher itself may be a shell that has gone, while its srun still cancels the job.
  pollfd log{log_.get(), POLLIN, 0};
  on_log_ = [](std::string_view /*line*/) {};
  for (const Deadline deadline(kCancellingSeconds); log_.valid() && !deadline.passed();) {
    if (poll(&log, 1, 100) > 0) read_log();
  }
  kill(-pid_, SIGKILL);
  if (end_within(pid_, kPartingSeconds)) waitpid(pid_, nullptr, 0);
}

std::optional<Frame> Link::next_frame() {
  while (auto frame = reader_.next()) {
    greeted_ = true;
    since_heard_ = {};
    if (frame->kind != FrameKind::beat) return frame;
  }
  return std::nullopt;
}

std::optional<Frame> Link::receive(int wake) {
  if (auto frame = next_frame()) return frame;
  if (greeted_ && unsent_.empty() && since_beat_.seconds() >= kBeatSeconds) {
    send({FrameKind::beat});
    since_beat_ = {};
  }
  exchange(wake);
  auto frame = next_frame();
  if ((greeted_ || !may_be_queued_) && since_heard_.seconds() > silence_seconds_)
    throw MachineError(fmt::format("it has been silent for {:.0f} s", silence_seconds_));
  return frame;
}

void Link::exchange(int wake) {
  const auto events = static_cast<short>(unsent_.empty() ? POLLIN : POLLIN | POLLOUT);
  std::array<pollfd, 3> watched{
      {{socket_.get(), events, 0}, {log_.get(), POLLIN, 0}, {wake, POLLIN, 0}}};
  poll(watched.data(), watched.size(), static_cast<int>(1000 * kBeatSeconds));
  eventfd_t ignored = 0;
  if (watched[2].revents != 0) eventfd_read(wake, &ignored);
  if (watched[1].revents != 0) read_log();
  if ((watched[0].revents & POLLOUT) != 0) {
    const ssize_t sent =
        ::send(socket_.get(), unsent_.data(), unsent_.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    // If it has stopped reading, what it wrote may still say why.
    if (sent >= 0 || errno == EPIPE) unsent_.erase(0, sent >= 0 ? sent : unsent_.size());
  }
  if ((watched[0].revents & ~POLLOUT) == 0) return;
  std::array<char, 16384> block{};
  const ssize_t count = recv(socket_.get(), block.data(), block.size(), MSG_DONTWAIT);
  if (count > 0) return reader_.add({block.data(), static_cast<size_t>(count)});
  if (count == 0 || (errno != EAGAIN && errno != EINTR)) report_end();
}

bool Link::read_log() {
  std::array<char, 4096> block{};
  const ssize_t count = recv(log_.get(), block.data(), block.size(), MSG_DONTWAIT);
  if (count < 0 && (errno == EAGAIN || errno == EINTR)) return false;
  if (count <= 0) log_ = {};
  for (const char character : count > 0 ? std::string_view(block.data(), count) : "\n") {
    if (character != '\n' && log_line_.size() < kMostLogLineBytes) log_line_ += character;
    if (character != '\n') continue;
    const std::string line = printable(trim(std::exchange(log_line_, "")));
    if (line.empty()) continue;
    on_log_(line);
    last_log_lines_.push_back(line);
    if (last_log_lines_.size() > kLogLinesKept) last_log_lines_.erase(last_log_lines_.begin());
  }
  return count > 0;
}

void Link::report_end() {
  const auto end = end_within(pid_, kPartingSeconds);
  for (const Deadline deadline(kPartingSeconds);
       !deadline.passed() && log_.valid() && read_log();) {
  }
  std::string text = "it closed its output";
  if (end) {
    text = fmt::format(end->si_code == CLD_EXITED ? fmt::runtime("it ended with status {}")
                                                  : fmt::runtime("it died of signal {}"),
                       end->si_status);
  }
  for (const std::string& line : last_log_lines_) text += "\n  " + line;
  throw MachineError(text);
}

}  // namespace hone
