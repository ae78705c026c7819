// cuBLAS's strided batch, in which a stride of 0 repeats a matrix. It is column-major, so it is
// asked for the transposed products.
#include "../../shared/cublas_product.cuh"

extern "C" size_t workspace_bytes(int64_t, int64_t, int64_t, int64_t, int64_t, int64_t) {
  return kBlasWorkspaceBytes;
}

extern "C" void prepare(const real*, const real*, real*, int64_t, int64_t, int64_t, int64_t,
                        int64_t, int64_t, void* workspace, cudaStream_t stream) {
  open_blas_with(workspace, stream);
}

extern "C" void release() { close_blas(); }

extern "C" void run(const real* a, const real* b, real* c, int64_t batch, int64_t m, int64_t n,
                    int64_t k, int64_t a_batched, int64_t b_batched, void*, cudaStream_t) {
  if (batch == 1) return blas_product(a, b, c, m, n, k);
  const float one = 1;
  const float zero = 0;
  cublasSgemmStridedBatched(blas, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one, b, n, b_batched * k * n,
                            a, k, a_batched * m * k, &zero, c, n, m * n, batch);
}
