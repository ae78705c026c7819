// Two products by cuBLAS, since no fused attention takes heads this wide. The softmax between them
// is our own, because cuDNN's cannot read f32 and write bf16.
#include "../../shared/cublas_product.cuh"
#include "weights.cuh"

extern "C" size_t workspace_bytes(int64_t queries, int64_t keys, int64_t) {
  return kBlasWorkspaceBytes + queries * keys * (sizeof(float) + sizeof(real));
}

extern "C" void prepare(const real*, const real*, const real*, real*, int64_t, int64_t, int64_t,
                        void* workspace, cudaStream_t stream) {
  open_blas_with(workspace, stream);
}

extern "C" void release() { close_blas(); }

extern "C" void run(const real* q, const real* k, const real* v, real* out, int64_t queries,
                    int64_t keys, int64_t width, void* workspace, cudaStream_t stream) {
  float* dots = after_blas_workspace<float>(workspace);
  real* weights = reinterpret_cast<real*>(dots + queries * keys);
  blas_product(q, k, dots, queries, keys, width, CUBLAS_OP_T);
  launch_weighing(dots, weights, queries, keys, width, stream);
  blas_product(weights, v, out, queries, width, keys);
}
