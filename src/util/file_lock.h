#pragma once

#include <optional>

#include "util/files.h"
#include "util/unique_fd.h"

namespace hone {

// An exclusive lock between processes. The system drops it when its holder dies.
class FileLock {
 public:
  static FileLock acquire(const fs::path& path);
  static std::optional<FileLock> try_acquire(const fs::path& path);

 private:
  explicit FileLock(const fs::path& path);

  UniqueFd file_;
};

}  // namespace hone
