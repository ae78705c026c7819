#pragma once

#include "search/run.h"

namespace hone {

struct RunResult {
  std::string json;
  std::string text;
  std::string source;  // stands alone; empty if no kernel passed
};

// Under which the store keeps the RunResult of this state of a run.
std::string result_key(const std::string& device, int64_t calls, int64_t candidates);

// Confirms the run's best kernel, and writes it and result.json into the run's folder. While no
// candidate has been added, the stored result is given again: a second try could only add luck.
RunResult conclude(Run& run);

}  // namespace hone
