// cuBLAS Sgemv, or in bf16 GemmEx with one column. Being column-major, they see a transposed.
#include "../../shared/cublas.cuh"

extern "C" void prepare(const real*, const real*, real*, int64_t, int64_t, void*,
                        cudaStream_t stream) {
  open_blas(stream);
  cublasSetMathMode(blas, CUBLAS_MATH_DISALLOW_REDUCED_PRECISION_REDUCTION);
}

extern "C" void release() { close_blas(); }

extern "C" void run(const real* a, const real* x, real* y, int64_t rows, int64_t cols, void*,
                    cudaStream_t) {
  const float one = 1;
  const float zero = 0;
  if constexpr (kBlasType == CUDA_R_32F) {
    cublasSgemv(blas, CUBLAS_OP_T, cols, rows, &one, reinterpret_cast<const float*>(a), cols,
                reinterpret_cast<const float*>(x), 1, &zero, reinterpret_cast<float*>(y), 1);
  } else {
    cublasGemmEx(blas, CUBLAS_OP_T, CUBLAS_OP_N, rows, 1, cols, &one, a, kBlasType, cols, x,
                 kBlasType, cols, &zero, y, kBlasType, rows, CUBLAS_COMPUTE_32F,
                 CUBLAS_GEMM_DEFAULT);
  }
}
