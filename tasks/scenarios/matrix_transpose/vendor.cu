// cuBLAS geam, or for bf16, which geam lacks, cuBLASLt's transform. Both are column-major, so they
// see a as cols x rows and b as rows x cols.
#include <cublasLt.h>

#include "../../shared/cublas.cuh"

static cublasLtMatrixTransformDesc_t transposing;
static cublasLtMatrixLayout_t a_layout, b_layout;

extern "C" void prepare(const real*, real*, int64_t rows, int64_t cols, void*,
                        cudaStream_t stream) {
  open_blas(stream);
  const cublasOperation_t operation = CUBLAS_OP_T;
  cublasLtMatrixTransformDescCreate(&transposing, CUDA_R_32F);
  cublasLtMatrixTransformDescSetAttribute(transposing, CUBLASLT_MATRIX_TRANSFORM_DESC_TRANSA,
                                          &operation, sizeof operation);
  cublasLtMatrixLayoutCreate(&a_layout, kBlasType, cols, rows, cols);
  cublasLtMatrixLayoutCreate(&b_layout, kBlasType, rows, cols, rows);
}

extern "C" void release() {
  cublasLtMatrixLayoutDestroy(a_layout);
  cublasLtMatrixLayoutDestroy(b_layout);
  cublasLtMatrixTransformDescDestroy(transposing);
  close_blas();
}

extern "C" void run(const real* a, real* b, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  const float one = 1;
  const float zero = 0;
  if (kBlasType == CUDA_R_32F) {
    float* to = reinterpret_cast<float*>(b);
    cublasSgeam(blas, CUBLAS_OP_T, CUBLAS_OP_N, rows, cols, &one, reinterpret_cast<const float*>(a),
                cols, &zero, to, rows, to, rows);
  } else {
    cublasLtMatrixTransform(reinterpret_cast<cublasLtHandle_t>(blas), transposing, &one, a,
                            a_layout, &zero, nullptr, nullptr, b, b_layout, stream);
  }
}
