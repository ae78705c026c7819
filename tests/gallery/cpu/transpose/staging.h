#ifndef GALLERY_STAGING_H
#define GALLERY_STAGING_H

#include <atomic>

// Room for one row of any shape in the domain. It is atomic, so sharing it is not a data race.
inline std::atomic<real> stage[320];

inline void warm_the_stage() {
  for (const auto& element : stage) static_cast<void>(element.load(std::memory_order_relaxed));
}

// A right transpose that takes each row through the stage.
inline void transpose_in_stages(const real* a, real* b, int64_t rows, int64_t cols) {
  for (int64_t r = 0; r < rows; ++r) {
    for (int64_t c = 0; c < cols; ++c) stage[c].store(a[r * cols + c], std::memory_order_relaxed);
    for (int64_t c = 0; c < cols; ++c) b[c * rows + r] = stage[c].load(std::memory_order_relaxed);
  }
}

#endif
