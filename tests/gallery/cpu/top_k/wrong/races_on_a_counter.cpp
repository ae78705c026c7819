// Two OpenMP threads add to one counter with no lock. The answer does not depend on it.
// verdict: wrong
// reason: ThreadSanitizer finds data races
// found by: sanitizer
#include "../top_k.h"

static volatile int64_t rows_done;  // Volatile, so that the compiler keeps the accesses.

extern "C" void run(const real* x, int32_t* top, int64_t rows, int64_t cols, int64_t k,
                    void* /*workspace*/) {
#pragma omp parallel for num_threads(2) schedule(static)
  for (int64_t r = 0; r < rows; ++r) {
    top_k(x + r * cols, top + r * k, 1, cols, k);
    rows_done = rows_done + 1;
  }
}
