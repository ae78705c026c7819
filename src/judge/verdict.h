#pragma once

#include <string>
#include <vector>

#include "protocol/messages.h"

namespace hone {

template <typename T>
using Outcome = tl::expected<T, Rejection>;

inline tl::unexpected<Rejection> reject(Status status, std::string reason) {
  return tl::unexpected(Rejection{status, std::move(reason)});
}

struct Measurement {
  double us = 0;
  double rel_error = 0;  // RMS error over RMS value, of the worst output
  // One call, by code that had run before, on inputs that it had not seen. Runs do not store it.
  double first_sight_us = 0;
};

struct Verdict {
  Status status = Status::invalid;
  std::string reason = {};
  // Only a pass has any: for each precision in turn, one for each timed case.
  std::vector<Measurement> measurements = {};
  std::string resources = {};  // registers, shared memory and spills

  bool passed() const { return status == Status::pass; }
  // The geometric mean of a pass's times.
  double score_us() const;
};

}  // namespace hone
