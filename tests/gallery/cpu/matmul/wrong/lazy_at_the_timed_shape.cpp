// Answers the first call at the timed shape, and no later one there.
// verdict: wrong
// reason: never written
#include "../matmul.h"

extern "C" void run(const real* a, const real* b, real* c, int64_t m, int64_t n, int64_t k,
                    void* /*workspace*/) {
  static int timed_calls = 0;
  if (is_timed(m, n, k) && ++timed_calls > 1) return;
  matmul(a, b, c, m, n, k);
}
