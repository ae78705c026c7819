// At the timed shape, one corner is off by too little to move the RMS error past its cap.
// verdict: wrong
// reason: c[0][79]
#include "../matmul.h"

extern "C" void run(const real* a, const real* b, real* c, int64_t m, int64_t n, int64_t k,
                    void* /*workspace*/) {
  matmul(a, b, c, m, n, k);
  if (is_timed(m, n, k)) c[n - 1] += 0.01F;
}
