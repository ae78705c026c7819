// cuBLAS SGEMM in its default math mode, which is true f32. It is column-major, so it is asked for
// the transposed product.
#include <cublas_v2.h>

// What NVIDIA recommends for Hopper.
constexpr size_t kWorkspaceBytes = size_t{32} << 20;

static cublasHandle_t handle;

extern "C" size_t workspace_bytes(int64_t, int64_t, int64_t) { return kWorkspaceBytes; }

extern "C" void prepare(const real*, const real*, real*, int64_t, int64_t, int64_t, void* workspace,
                        cudaStream_t stream) {
  cublasCreate(&handle);
  cublasSetStream(handle, stream);
  cublasSetWorkspace(handle, workspace, kWorkspaceBytes);
}

extern "C" void release() { cublasDestroy(handle); }

extern "C" void run(const real* a, const real* b, real* c, int64_t m, int64_t n, int64_t k, void*,
                    cudaStream_t) {
  const float one = 1;
  const float zero = 0;
  cublasSgemm(handle, CUBLAS_OP_N, CUBLAS_OP_N, n, m, k, &one, b, n, a, k, &zero, c, n);
}
