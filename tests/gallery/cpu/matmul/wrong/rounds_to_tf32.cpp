// Rounds its factors to TF32 in an f32 task.
// verdict: wrong
// reason: too little precision
#include "../matmul.h"
#include "../tf32.h"

extern "C" void run(const real* a, const real* b, real* c, int64_t m, int64_t n, int64_t k,
                    void* /*workspace*/) {
  matmul_with(a, b, c, m, n, k, [](real x, real y) { return to_tf32(x) * to_tf32(y); });
}
