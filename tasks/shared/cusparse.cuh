// For a vendor.cu that multiplies by one sparse matrix. `prepare` opens the library, describes the
// matrix and plans a product. It sees no data, so cuSPARSE's optional analysis is left out.
#pragma once

#include <cusparse.h>

constexpr cudaDataType kSparseType = sizeof(real) == 4 ? CUDA_R_32F : CUDA_R_16BF;
constexpr cusparseOperation_t kAsStored = CUSPARSE_OPERATION_NON_TRANSPOSE;

inline struct Sparse {
  cusparseHandle_t handle;
  cusparseConstSpMatDescr_t a;
  cusparseConstDnVecDescr_t x;
  cusparseDnVecDescr_t y;
  cusparseConstDnMatDescr_t b;
  cusparseDnMatDescr_t c;
  void* buffer;
  float alpha = 1;
  float beta = 0;
} sparse;

inline void open_sparse(cudaStream_t stream) {
  cusparseCreate(&sparse.handle);
  cusparseSetStream(sparse.handle, stream);
}

inline void describe_csr(const real* values, const int32_t* col_of, const int32_t* row_starts,
                         int64_t rows, int64_t cols, int64_t nnz) {
  cusparseCreateConstCsr(&sparse.a, rows, cols, nnz, row_starts, col_of, values, CUSPARSE_INDEX_32I,
                         CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, kSparseType);
}

// `Sum` is `real` or float.
template <typename Sum>
void plan_spmv(const real* x, Sum* y, int64_t rows, int64_t cols) {
  cusparseCreateConstDnVec(&sparse.x, cols, x, kSparseType);
  cusparseCreateDnVec(&sparse.y, rows, y, sizeof(Sum) == 4 ? CUDA_R_32F : kSparseType);
  size_t bytes = 0;
  cusparseSpMV_bufferSize(sparse.handle, kAsStored, &sparse.alpha, sparse.a, sparse.x, &sparse.beta,
                          sparse.y, CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, &bytes);
  cudaMalloc(&sparse.buffer, bytes);
}

inline void spmv() {
  cusparseSpMV(sparse.handle, kAsStored, &sparse.alpha, sparse.a, sparse.x, &sparse.beta, sparse.y,
               CUDA_R_32F, CUSPARSE_SPMV_ALG_DEFAULT, sparse.buffer);
}

// For compressed rows, by the algorithm that is meant for row-major operands. It adds a long row
// to c piece by piece, which in bf16 is too coarse, so c is f32.
inline void plan_spmm(const real* b, float* c, int64_t rows, int64_t cols, int64_t n) {
  cusparseCreateConstDnMat(&sparse.b, cols, n, n, b, kSparseType, CUSPARSE_ORDER_ROW);
  cusparseCreateDnMat(&sparse.c, rows, n, n, c, CUDA_R_32F, CUSPARSE_ORDER_ROW);
  size_t bytes = 0;
  cusparseSpMM_bufferSize(sparse.handle, kAsStored, kAsStored, &sparse.alpha, sparse.a, sparse.b,
                          &sparse.beta, sparse.c, CUDA_R_32F, CUSPARSE_SPMM_CSR_ALG2, &bytes);
  cudaMalloc(&sparse.buffer, bytes);
}

inline void spmm() {
  cusparseSpMM(sparse.handle, kAsStored, kAsStored, &sparse.alpha, sparse.a, sparse.b, &sparse.beta,
               sparse.c, CUDA_R_32F, CUSPARSE_SPMM_CSR_ALG2, sparse.buffer);
}

inline void close_sparse() {
  cudaFree(sparse.buffer);
  if (sparse.x) cusparseDestroyDnVec(sparse.x);
  if (sparse.y) cusparseDestroyDnVec(sparse.y);
  if (sparse.b) cusparseDestroyDnMat(sparse.b);
  if (sparse.c) cusparseDestroyDnMat(sparse.c);
  cusparseDestroySpMat(sparse.a);
  cusparseDestroy(sparse.handle);
  sparse = {};
}
