// Model-written. One launch for the whole batch, in which the tensor cores multiply each value as
// two TF32 parts.
#include "../../shared/warp_product.cuh"

extern "C" void run(const real* a, const real* b, real* c, int64_t batch, int64_t m, int64_t n,
                    int64_t k, int64_t a_batched, int64_t b_batched, void*, cudaStream_t stream) {
  using namespace warp_product;
  launch(ByLine<real>{a, int(k), a_batched * m * k}, ByTerm<real>{b, int(n), b_batched * k * n}, c,
         {int(m), int(n), int(k), int(batch)}, stream);
}
