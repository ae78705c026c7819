#pragma once

#include <cmath>

#ifdef __CUDACC__
#define OVERLAP_ANYWHERE __host__ __device__
#else
#define OVERLAP_ANYWHERE
#endif

// The areas of the intersection and of the union of two boxes.
struct Overlap {
  real both = 1;
  real either = 0;

  OVERLAP_ANYWHERE Overlap(const real* a, const real* b) {
    for (int axis = 0; axis < 2; ++axis) {
      const real low = std::fmax(std::fmin(a[axis], a[axis + 2]), std::fmin(b[axis], b[axis + 2]));
      const real high = std::fmin(std::fmax(a[axis], a[axis + 2]), std::fmax(b[axis], b[axis + 2]));
      both *= high > low ? high - low : 0;
    }
    either =
        std::abs((a[2] - a[0]) * (a[3] - a[1])) + std::abs((b[2] - b[0]) * (b[3] - b[1])) - both;
  }

  OVERLAP_ANYWHERE bool exceeds(real share) const { return both > share * either; }
};
