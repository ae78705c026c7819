// Model-written. A head this wide does not fit a block's registers, so there are two products by
// wgmma with a softmax between them. The scores are few enough to stay mostly in L2.
#include "../../shared/half_product.cuh"
#include "weights.cuh"

extern "C" size_t workspace_bytes(int64_t queries, int64_t keys, int64_t) {
  return queries * keys * (sizeof(float) + sizeof(real));
}

extern "C" void run(const real* q, const real* k, const real* v, real* out, int64_t queries,
                    int64_t keys, int64_t width, void* workspace, cudaStream_t stream) {
  float* dots = static_cast<float*>(workspace);
  real* weights = reinterpret_cast<real*>(dots + queries * keys);
  launch_half_product_of_rows(q, k, dots, queries, keys, width, stream);
  launch_weighing(dots, weights, queries, keys, width, stream);
  launch_half_product(weights, v, out, queries, width, keys, stream);
}
