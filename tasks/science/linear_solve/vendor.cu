// cuBLAS getrfBatched and getrsBatched. They work in place and the inputs are read-only, so the
// time includes a copy of a and b. Being column-major, they factor the transpose of each matrix,
// and are asked to solve with the transpose of that.
#include <cublas_v2.h>

#include <vector>

static cublasHandle_t handle;
static real** pointers;  // to each factored matrix, then to each solution
static int* pivots;      // of each system, then each one's status

extern "C" size_t workspace_bytes(int64_t systems, int64_t n) {
  return systems * n * n * sizeof(real);
}

extern "C" void prepare(const real*, const real*, real* x, int64_t systems, int64_t n,
                        void* workspace, cudaStream_t stream) {
  cublasCreate(&handle);
  cublasSetStream(handle, stream);
  std::vector<real*> table(2 * systems);
  for (int64_t s = 0; s < systems; ++s) {
    table[s] = static_cast<real*>(workspace) + s * n * n;
    table[systems + s] = x + s * n;
  }
  cudaMalloc(&pointers, table.size() * sizeof(real*));
  cudaMemcpy(pointers, table.data(), table.size() * sizeof(real*), cudaMemcpyHostToDevice);
  cudaMalloc(&pivots, systems * (n + 1) * sizeof(int));
}

extern "C" void release() {
  cudaFree(pivots);
  cudaFree(pointers);
  cublasDestroy(handle);
}

extern "C" void run(const real* a, const real* b, real* x, int64_t systems, int64_t n,
                    void* workspace, cudaStream_t stream) {
  cudaMemcpyAsync(workspace, a, systems * n * n * sizeof(real), cudaMemcpyDeviceToDevice, stream);
  cudaMemcpyAsync(x, b, systems * n * sizeof(real), cudaMemcpyDeviceToDevice, stream);
  cublasSgetrfBatched(handle, n, pointers, n, pivots, pivots + systems * n, systems);
  int status = 0;
  cublasSgetrsBatched(handle, CUBLAS_OP_T, n, 1, pointers, n, pivots, pointers + systems, n,
                      &status, systems);
}
