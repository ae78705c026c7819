#include "util/file_lock.h"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>

#include <cerrno>

namespace hone {

FileLock::FileLock(const fs::path& path) {
  // In a sticky folder, O_CREAT fails on another user's file, so try without it first.
  constexpr int kFlags = O_RDWR | O_CLOEXEC | O_NOFOLLOW;
  file_ = UniqueFd(open(path.c_str(), kFlags));
  if (file_.valid()) return;
  file_ = UniqueFd(open(path.c_str(), kFlags | O_CREAT, 0666));
  if (!file_.valid()) throw MachineError("cannot open " + path.string() + ": " + system_reason());
  fchmod(file_.get(), 0666);
}

FileLock FileLock::acquire(const fs::path& path) {
  FileLock lock(path);
  while (flock(lock.file_.get(), LOCK_EX) != 0) {
    if (errno != EINTR) throw MachineError("cannot lock " + path.string() + ": " + system_reason());
  }
  return lock;
}

std::optional<FileLock> FileLock::try_acquire(const fs::path& path) {
  FileLock lock(path);
  // Some cluster file systems have no locks at all; only a lock that is held refuses.
  if (flock(lock.file_.get(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) return std::nullopt;
  return lock;
}

}  // namespace hone
