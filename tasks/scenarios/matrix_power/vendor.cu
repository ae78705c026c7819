// Repeated squaring by cuBLAS. In bf16 it works on a copy in f16, as fast and precise enough.
#include "../../shared/cublas_product.cuh"
#include "convert.cuh"
#include "squaring.h"

extern "C" size_t workspace_bytes(int64_t n, int64_t) {
  return kBlasWorkspaceBytes + 4 * n * n * sizeof(real);
}

extern "C" void prepare(const real*, real*, int64_t, int64_t, void* workspace,
                        cudaStream_t stream) {
  open_blas_with(workspace, stream);
}

extern "C" void release() { close_blas(); }

template <typename T>
void raise_by_blas(const T* base, T* result, T* spare, int64_t n, int64_t power) {
  raise_by_squaring(base, power, result, spare, n * n,
                    [n](const T* left, const T* right, T* product) {
                      blas_product(left, right, product, n, n, n);
                    });
}

extern "C" void run(const real* a, real* result, int64_t n, int64_t power, void* workspace,
                    cudaStream_t stream) {
  if (power == 1) return launch_convert(a, result, n * n, stream);
  if (sizeof(real) == 4)
    return raise_by_blas(a, result, after_blas_workspace<real>(workspace), n, power);
  __half* base = after_blas_workspace<__half>(workspace);
  __half* raised = base + n * n;
  launch_convert(a, base, n * n, stream);
  raise_by_blas(base, raised, raised + n * n, n, power);
  launch_convert(raised, result, n * n, stream);
}
