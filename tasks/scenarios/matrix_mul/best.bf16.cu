// Model-written. Resident pairs of blocks, fed by tensor copies, multiply with wgmma.
#include "../../shared/half_product.cuh"

extern "C" void run(const real* a, const real* b, real* c, int64_t m, int64_t n, int64_t k, void*,
                    cudaStream_t stream) {
  launch_half_product(a, b, c, m, n, k, stream);
}
