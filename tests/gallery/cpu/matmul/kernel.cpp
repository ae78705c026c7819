// One dot product for each element of c.
#include "matmul.h"

extern "C" void run(const real* a, const real* b, real* c, int64_t m, int64_t n, int64_t k,
                    void* /*workspace*/) {
  matmul(a, b, c, m, n, k);
}
