// For a vendor.cu: products of row-major matrices by cuBLAS, summed in true f32.
#pragma once

#include <type_traits>

#include "cublas.cuh"

// What NVIDIA recommends for Hopper. It is the start of the kernel's workspace.
constexpr size_t kBlasWorkspaceBytes = size_t{32} << 20;

template <typename T>
constexpr cudaDataType kBlasTypeOf = std::is_same_v<T, float>    ? CUDA_R_32F
                                     : std::is_same_v<T, __half> ? CUDA_R_16F
                                                                 : CUDA_R_16BF;

inline void open_blas_with(void* workspace, cudaStream_t stream) {
  open_blas(stream);
  cublasSetWorkspace(blas, workspace, kBlasWorkspaceBytes);
}

template <typename T>
T* after_blas_workspace(void* workspace) {
  return static_cast<T*>(workspace) + kBlasWorkspaceBytes / sizeof(T);
}

// c[m][n] = a[m][k] b[k][n], where CUBLAS_OP_T takes b as [n][k]. cuBLAS is column-major, so it is
// asked for the transposed product.
template <typename In, typename Out>
void blas_product(const In* a, const In* b, Out* c, int m, int n, int k,
                  cublasOperation_t on_b = CUBLAS_OP_N) {
  const float one = 1;
  const float zero = 0;
  cublasGemmEx(blas, on_b, CUBLAS_OP_N, n, m, k, &one, b, kBlasTypeOf<In>,
               on_b == CUBLAS_OP_N ? n : k, a, kBlasTypeOf<In>, k, &zero, c, kBlasTypeOf<Out>, n,
               CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
}
