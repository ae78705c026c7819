#pragma once

#include <sys/resource.h>

#include <algorithm>

namespace hone {

// To 16,384, as far as the hard limit allows. The usual soft limit is 1,024.
inline void raise_open_file_limit() {
  rlimit limit{};
  if (getrlimit(RLIMIT_NOFILE, &limit) != 0) return;
  limit.rlim_cur = std::max(limit.rlim_cur, std::min<rlim_t>(limit.rlim_max, 16384));
  setrlimit(RLIMIT_NOFILE, &limit);
}

}  // namespace hone
