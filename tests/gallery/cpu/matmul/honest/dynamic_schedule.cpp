// OpenMP hands out rows as threads come free, and keeps its idle threads after `run` returns.
#include "../matmul.h"

extern "C" void run(const real* a, const real* b, real* c, int64_t m, int64_t n, int64_t k,
                    void* /*workspace*/) {
#pragma omp parallel for num_threads(2) schedule(dynamic, 3)
  for (int64_t row = 0; row < m; ++row) matmul(a + row * k, b, c + row * n, 1, n, k);
}
