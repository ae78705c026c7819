#include "store/folder_claim.h"

#include <fcntl.h>
#include <fmt/format.h>

#include <condition_variable>
#include <csignal>

#include "util/clock.h"
#include "util/exit_status.h"
#include "util/host_name.h"
#include "util/progress.h"
#include "util/random.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr std::chrono::seconds kBeat(2);
constexpr double kStaleSeconds = 15;

[[noreturn]] void refuse(const fs::path& folder, const std::string& where) {
  throw UsageError(
      fmt::format("another hone is working in {}{}; let it finish", folder.string(), where));
}

FileLock lock_folder(const fs::path& folder) {
  auto lock = FileLock::try_acquire(folder / ".lock");
  if (!lock) refuse(folder, "");
  return std::move(*lock);
}

// Each read opens the file anew, which makes NFS ask the server.
void remove_if_stale(const fs::path& path) {
  const auto first = read_text(path);
  const std::vector<std::string> words = split_words(first.value_or(""));
  const std::string host = words.empty() ? "another machine" : printable(words[0]);
  const auto pid = words.size() > 1 ? parse_integer(words[1]) : std::nullopt;
  const bool known_dead =
      host == host_name() && pid && kill(static_cast<pid_t>(*pid), 0) != 0 && errno == ESRCH;
  if (!known_dead) {
    Progress().warn(fmt::format("waiting up to {} s to see whether the hone on {} still works here",
                                kStaleSeconds, host));
    for (const Deadline deadline(kStaleSeconds); !deadline.passed();) {
      std::this_thread::sleep_for(std::chrono::milliseconds(200));
      const auto now = read_text(path);
      if (!now && !fs::exists(path)) return;
      if (now != first) refuse(path.parent_path(), ", on " + host);
    }
  }
  fs::remove(path);
}

UniqueFd create_alone(const fs::path& path) {
  for (const bool is_last_try : {false, true}) {
    UniqueFd file(open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
    if (file.valid()) return file;
    if (errno != EEXIST)
      throw MachineError(fmt::format("cannot write {}: {}", path.string(), system_reason()));
    if (!is_last_try) remove_if_stale(path);
  }
  refuse(path.parent_path(), "");
}

// In place, so that it needs no new room on a full disk.
bool write_beat(int file, const std::string& name, uint64_t beat) {
  const std::string line = fmt::format("{} {:012}\n", name, beat);
  return pwrite(file, line.data(), line.size(), 0) == std::ssize(line);
}

}  // namespace

FolderClaim::FolderClaim(const fs::path& folder)
    : lock_(lock_folder(folder)),
      path_(folder / ".owner"),
      name_(fmt::format("{} {} {:x}", host_name(), getpid(), fresh_seed())),
      file_(create_alone(path_)) {
  if (!write_beat(file_.get(), name_, 0)) {
    const std::string reason = system_reason();
    unlink(path_.c_str());
    throw MachineError(fmt::format("cannot write {}: {}", path_.string(), reason));
  }
  keeper_ = std::jthread([this](const std::stop_token& stop) { keep_alive(stop); });
}

FolderClaim::~FolderClaim() {
  keeper_ = {};
  file_ = {};  // NFS would keep an open file under another name
  if (is_ours()) unlink(path_.c_str());
}

// A file system that does not answer has taken nothing from us.
bool FolderClaim::is_ours() const {
  const auto text = read_text(path_);
  return text ? text->starts_with(name_) : access(path_.c_str(), F_OK) == 0 || errno != ENOENT;
}

void FolderClaim::verify() {
  const time_t now = time(nullptr);
  if (is_ours()) {
    verified_at_ = now;
    return;
  }
  Progress().warn(fmt::format("stopping: {} has moved, or another hone has taken it over",
                              path_.parent_path().string()));
  raise(SIGTERM);  // its handler ends the children too
  _exit(kCannotDo);
}

void FolderClaim::stop_if_lost() {
  if (std::abs(difftime(time(nullptr), verified_at_)) > kStaleSeconds / 2) verify();
}

void FolderClaim::keep_alive(const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any never;
  for (uint64_t beat = 1; !never.wait_for(lock, stop, kBeat, [&] { return stop.stop_requested(); });
       ++beat) {
    verify();
    if (write_beat(file_.get(), name_, beat)) fdatasync(file_.get());
  }
}

}  // namespace hone
