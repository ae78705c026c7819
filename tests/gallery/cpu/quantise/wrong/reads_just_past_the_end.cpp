// Loads whole groups of eight and ignores the lanes past the end, which lie within the alignment.
// verdict: wrong
// reason: accesses out of bounds
// found by: sanitizer
#include "../quantise.h"

constexpr int kLanes = 8;

extern "C" void run(const real* x, int32_t* q, int64_t n, float scale, void* /*workspace*/) {
  const volatile real* source = x;  // Volatile, so that the compiler keeps the unused loads.
  for (int64_t first = 0; first < n; first += kLanes) {
    real group[kLanes];
    for (int lane = 0; lane < kLanes; ++lane) group[lane] = source[first + lane];
    for (int lane = 0; lane < kLanes && first + lane < n; ++lane) {
      q[first + lane] = quantise(group[lane], scale);
    }
  }
}
