#include "util/process.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/syscall.h>
#include <sys/wait.h>

#include <array>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstring>

#include "util/text.h"

namespace hone {
namespace {

constexpr size_t kMaxOutputBytes = size_t{256} << 10;
constexpr double kDyingSeconds = 30;

constexpr std::array kInheritedVariables = {
    "PATH",       "LD_LIBRARY_PATH",      "LIBRARY_PATH",     "CPATH",
    "NVCC_CCBIN", "CPLUS_INCLUDE_PATH",   "OMP_NUM_THREADS",  "OMP_PROC_BIND",
    "OMP_PLACES", "CUDA_VISIBLE_DEVICES", "CUDA_DEVICE_ORDER"};

// Read by a signal handler, hence fixed and lock-free.
std::array<std::atomic<pid_t>, 1024> live_groups;

void swap_live_group(pid_t from, pid_t to) {
  for (auto& slot : live_groups) {
    pid_t expected = from;
    if (slot.compare_exchange_strong(expected, to)) return;
  }
}

void kill_children_and_die(int signal_number) {
  for (const auto& slot : live_groups) {
    if (const pid_t group = slot.load()) kill(-group, SIGKILL);
  }
  std::signal(signal_number, SIG_DFL);
  raise(signal_number);
}

std::vector<std::string> child_environment(const Command& command) {
  std::vector<std::string> entries = command.environment;
  std::vector<std::string> defaults =
      inherited({kInheritedVariables.begin(), kInheritedVariables.end()});
  defaults.emplace_back("LC_ALL=C");
  for (std::string& entry : defaults) {
    const std::string name = entry.substr(0, entry.find('=') + 1);
    const auto sets_it = [&](const std::string& own) { return own.starts_with(name); };
    if (std::none_of(entries.begin(), entries.end(), sets_it)) entries.push_back(std::move(entry));
  }
  return entries;
}

}  // namespace

std::vector<std::string> inherited(const std::vector<std::string>& names) {
  std::vector<std::string> entries;
  for (const std::string& name : names) {
    if (const char* value = std::getenv(name.c_str())) entries.push_back(name + "=" + value);
  }
  return entries;
}

std::vector<char*> as_c_array(std::vector<std::string>& strings) {
  std::vector<char*> pointers;
  pointers.reserve(strings.size() + 1);
  for (std::string& text : strings) pointers.push_back(text.data());
  pointers.push_back(nullptr);
  return pointers;
}

Process::Process(const Command& command, int handed_descriptor) {
  std::array<int, 2> ends{};
  if (pipe2(ends.data(), O_CLOEXEC) != 0) throw MachineError("no pipe: " + system_reason());
  output_pipe_ = UniqueFd(ends[0]);
  const UniqueFd write_end(ends[1]);
  fcntl(output_pipe_.get(), F_SETFL, O_NONBLOCK);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDIN_FILENO,
                                   command.input.empty() ? "/dev/null" : command.input.c_str(),
                                   O_RDONLY, 0);
  for (const auto& [stream, file] :
       {std::pair(STDOUT_FILENO, &command.output), {STDERR_FILENO, &command.errors}}) {
    if (file->empty()) {
      posix_spawn_file_actions_adddup2(&actions, write_end.get(), stream);
    } else {
      posix_spawn_file_actions_addopen(&actions, stream, file->c_str(),
                                       O_WRONLY | O_CREAT | O_TRUNC, 0600);
    }
  }
  if (handed_descriptor >= 0) {
    posix_spawn_file_actions_adddup2(&actions, handed_descriptor, kHandedDescriptor);
  }
  if (!command.folder.empty()) {
    posix_spawn_file_actions_addchdir_np(&actions, command.folder.c_str());
  }
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);

  std::vector<std::string> words = command.words;
  std::vector<std::string> environment = child_environment(command);
  const int error = posix_spawnp(&pid_, words.at(0).c_str(), &actions, &attributes,
                                 as_c_array(words).data(), as_c_array(environment).data());
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) throw MachineError("cannot start " + words[0] + ": " + std::strerror(error));
  swap_live_group(0, pid_);
}

Process::~Process() { kill_and_reap(); }

bool Process::collect_output() {
  if (!output_pipe_.valid()) return false;
  std::array<char, 65536> block{};
  const ssize_t count = read(output_pipe_.get(), block.data(), block.size());
  if (count == 0) output_pipe_ = UniqueFd();
  if (count <= 0) return false;
  output_.append(block.data(), std::min<size_t>(count, kMaxOutputBytes - output_.size()));
  return true;
}

bool Process::wait_until_readable(int descriptor, const Deadline& deadline) {
  while (!deadline.passed()) {
    std::array<pollfd, 2> watched{{{descriptor, POLLIN, 0}, {output_pipe_.get(), POLLIN, 0}}};
    const double seconds = std::clamp(deadline.seconds_left(), 0.0, 60.0);
    poll(watched.data(), watched.size(), static_cast<int>(seconds * 1000) + 1);
    if (watched[1].revents != 0) collect_output();
    if (watched[0].revents != 0) return true;
  }
  return false;
}

bool Process::ends_within(const Deadline& deadline) {
  bool ended = pid_ == 0;
  // It wakes us at the very end, which times a program. An older kernel leaves us polling.
  const UniqueFd child(ended ? -1 : static_cast<int>(syscall(SYS_pidfd_open, pid_, 0)));
  while (!ended && !deadline.passed()) {
    // Left unreaped, the child keeps its group's number from being reused before the kill.
    siginfo_t info{};
    ended = waitid(P_PID, pid_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 || info.si_pid != 0;
    if (!ended) wait_until_readable(child.get(), Deadline(0.003));
  }
  return ended;
}

void Process::ask_to_end() const {
  if (pid_ != 0) kill(pid_, SIGTERM);
}

bool Process::wait_until_ended(const Deadline& deadline) {
  const bool ended = ends_within(deadline);
  kill_and_reap();
  while (output_.size() < kMaxOutputBytes && collect_output()) {
  }
  return ended;
}

void Process::kill_and_reap() {
  if (pid_ == 0) return;
  kill(-pid_, SIGKILL);
  kill(pid_, SIGKILL);  // in case it left its group
  swap_live_group(pid_, 0);
  int status = 0;
  // A process that is stuck in a driver outlives SIGKILL, and must not take hone with it.
  const Deadline deadline(kDyingSeconds);
  pid_t reaped = 0;
  while ((reaped = waitpid(pid_, &status, WNOHANG)) == 0 && !deadline.passed()) usleep(200);
  exit_code_ = reaped == 0           ? -SIGKILL
               : WIFSIGNALED(status) ? -WTERMSIG(status)
                                     : WEXITSTATUS(status);
  pid_ = 0;
}

Finished run_command(const Command& command, double limit_seconds) {
  Process process(command);
  const bool ended = process.wait_until_ended(Deadline(limit_seconds));
  return {!ended, process.exit_code(), process.output()};
}

void kill_children_on_signals() {
  for (const int signal_number : {SIGINT, SIGTERM, SIGHUP}) {
    // A signal that nohup or the shell set to be ignored stays ignored.
    if (std::signal(signal_number, kill_children_and_die) == SIG_IGN) {
      std::signal(signal_number, SIG_IGN);
    }
  }
}

}  // namespace hone
