// cuBLAS's GEMM.
#include "../../shared/cublas_product.cuh"

extern "C" size_t workspace_bytes(int64_t) { return kBlasWorkspaceBytes; }

extern "C" void prepare(const real*, const real*, real*, int64_t, void* workspace,
                        cudaStream_t stream) {
  open_blas_with(workspace, stream);
}

extern "C" void release() { close_blas(); }

extern "C" void run(const real* a, const real* b, real* c, int64_t n, void*, cudaStream_t) {
  blas_product(a, b, c, n, n, n);
}
