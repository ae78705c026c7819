#pragma once

#include <string>

#include "judge/leeway.h"
#include "judge/tolerance.h"

namespace hone {

// One output of one call, beside the oracle's.
struct OutputPair {
  std::string name;
  std::vector<int64_t> shape;
  Array got;
  const std::byte* got_data = nullptr;
  Array expected;
  const std::byte* expected_data = nullptr;
  uint8_t poison = 0;  // what the output held before the call
  const std::vector<Leeway>* leeway = nullptr;
};

struct Comparison {
  double rel_error = 0;
  std::string complaint = {};  // empty if the output is right
};

// Bounds every element and the RMS error. NaN and infinity must match in place.
Comparison compare(const OutputPair& pair, const Tolerance& tolerance);

}  // namespace hone
