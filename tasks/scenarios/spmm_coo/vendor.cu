// cuSPARSE compresses the sorted rows, which is little work beside the product, and runs SpMM.
#include "../../shared/cusparse.cuh"
#include "../../shared/float_sums.cuh"

static int32_t* row_starts;

extern "C" size_t workspace_bytes(int64_t rows, int64_t /*cols*/, int64_t /*nnz*/, int64_t n) {
  return float_sums_bytes(rows * n);
}

extern "C" void prepare(const real* values, const int32_t*, const int32_t* col_of, const real* b,
                        real* c, int64_t rows, int64_t cols, int64_t nnz, int64_t n,
                        void* workspace, cudaStream_t stream) {
  open_sparse(stream);
  cudaMalloc(&row_starts, (rows + 1) * sizeof(int32_t));
  describe_csr(values, col_of, row_starts, rows, cols, nnz);
  plan_spmm(b, float_sums(c, workspace), rows, cols, n);
}

extern "C" void release() {
  close_sparse();
  cudaFree(row_starts);
}

extern "C" void run(const real*, const int32_t* row_of, const int32_t*, const real*, real* c,
                    int64_t rows, int64_t, int64_t nnz, int64_t n, void* workspace,
                    cudaStream_t stream) {
  cusparseXcoo2csr(sparse.handle, row_of, nnz, rows, row_starts, CUSPARSE_INDEX_BASE_ZERO);
  spmm();
  round_sums(float_sums(c, workspace), c, rows * n, stream);
}
