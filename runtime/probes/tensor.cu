// Peak of the tensor cores: cuBLAS squares an 8192 x 8192 matrix, in TF32 or in bf16.
#include <cublas_v2.h>

static cublasHandle_t handle;

extern "C" void prepare(const real*, real*, int64_t, void*, cudaStream_t stream) {
  cublasCreate(&handle);
  cublasSetStream(handle, stream);
}

extern "C" void release() { cublasDestroy(handle); }

extern "C" void run(const real* x, real* y, int64_t, void*, cudaStream_t) {
  constexpr int kSide = 8192;
  constexpr bool kTf32 = sizeof(real) == 4;
  constexpr cudaDataType kType = kTf32 ? CUDA_R_32F : CUDA_R_16BF;
  const float one = 1;
  const float zero = 0;
  cublasGemmEx(handle, CUBLAS_OP_T, CUBLAS_OP_N, kSide, kSide, kSide, &one, x, kType, kSide, x,
               kType, kSide, &zero, y, kType, kSide,
               kTf32 ? CUBLAS_COMPUTE_32F_FAST_TF32 : CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
}
