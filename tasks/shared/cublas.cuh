// For a vendor.cu, which calls these from `prepare` and `release`.
#pragma once

#include <cublas_v2.h>

[[maybe_unused]] constexpr cudaDataType kBlasType = sizeof(real) == 4 ? CUDA_R_32F : CUDA_R_16BF;

inline cublasHandle_t blas;

// Scalars, and the results of reductions, then lie where `pointers` says.
inline void open_blas(cudaStream_t stream,
                      cublasPointerMode_t pointers = CUBLAS_POINTER_MODE_HOST) {
  cublasCreate(&blas);
  cublasSetStream(blas, stream);
  cublasSetPointerMode(blas, pointers);
}

inline void close_blas() { cublasDestroy(blas); }
