// A thread for each result.
#include "../../shared/naive_product.cuh"

extern "C" void run(const real* a, const real* b, real* c, int64_t n, void*, cudaStream_t stream) {
  launch_naive_product(a, b, c, n, n, n, stream);
}
