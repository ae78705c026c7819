// cuBLAS geam. It is column-major, so it sees a as cols x rows and b as rows x cols.
#include <cublas_v2.h>

static cublasHandle_t handle;

extern "C" void prepare(const real*, real*, int64_t, int64_t, void*, cudaStream_t stream) {
  cublasCreate(&handle);
  cublasSetStream(handle, stream);
}

extern "C" void release() { cublasDestroy(handle); }

extern "C" void run(const real* a, real* b, int64_t rows, int64_t cols, void*, cudaStream_t) {
  const float one = 1;
  const float zero = 0;
  cublasSgeam(handle, CUBLAS_OP_T, CUBLAS_OP_N, rows, cols, &one, a, cols, &zero, b, rows, b, rows);
}
