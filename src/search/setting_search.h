#pragma once

#include <functional>
#include <optional>

#include "compile/knobs.h"

namespace hone {

struct Trial {
  Setting setting;
  std::optional<double> us;  // empty if it was rejected
};

// Times a batch, which can compile in parallel. Returning nothing ends the search.
using MeasureSettings =
    std::function<std::vector<std::optional<double>>(const std::vector<Setting>&)>;

// Hears of a batch before it is measured, often while the one before it still is.
using PrepareSettings = std::function<void(const std::vector<Setting>&)>;

// Tries at most `budget` allowed settings, the written one first. If they all fit, that is all of
// them. Otherwise a spread-out sample is followed by batches from around the best, in the order
// that a model of each value's effect predicts. Batches widen to keep `devices` busy.
std::vector<Trial> search_settings(const KnobSpace& space, size_t budget, uint64_t seed,
                                   const MeasureSettings& measure, const PrepareSettings& prepare,
                                   size_t devices = 1);

}  // namespace hone
