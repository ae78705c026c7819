// cuSPARSE converts the matrix to compressed rows, within the time, and runs SpMM. On columns it
// would have to add every product to c in memory.
#include "../../shared/cusparse.cuh"
#include "../../shared/float_sums.cuh"

static real* row_values;
static int32_t* col_of;
static int32_t* row_starts;
static void* scratch;

extern "C" size_t workspace_bytes(int64_t rows, int64_t /*cols*/, int64_t /*nnz*/, int64_t n) {
  return float_sums_bytes(rows * n);
}

extern "C" void prepare(const real* values, const int32_t* row_of, const int32_t* col_starts,
                        const real* b, real* c, int64_t rows, int64_t cols, int64_t nnz, int64_t n,
                        void* workspace, cudaStream_t stream) {
  cudaMalloc(&row_values, nnz * sizeof(real));
  cudaMalloc(&col_of, nnz * sizeof(int32_t));
  cudaMalloc(&row_starts, (rows + 1) * sizeof(int32_t));
  open_sparse(stream);
  size_t bytes = 0;
  cusparseCsr2cscEx2_bufferSize(sparse.handle, cols, rows, nnz, values, col_starts, row_of,
                                row_values, row_starts, col_of, kSparseType,
                                CUSPARSE_ACTION_NUMERIC, CUSPARSE_INDEX_BASE_ZERO,
                                CUSPARSE_CSR2CSC_ALG1, &bytes);
  cudaMalloc(&scratch, bytes);
  describe_csr(row_values, col_of, row_starts, rows, cols, nnz);
  plan_spmm(b, float_sums(c, workspace), rows, cols, n);
}

extern "C" void release() {
  close_sparse();
  cudaFree(scratch);
  cudaFree(row_starts);
  cudaFree(col_of);
  cudaFree(row_values);
}

extern "C" void run(const real* values, const int32_t* row_of, const int32_t* col_starts,
                    const real*, real* c, int64_t rows, int64_t cols, int64_t nnz, int64_t n,
                    void* workspace, cudaStream_t stream) {
  // The columns of A are the rows of its transpose.
  cusparseCsr2cscEx2(sparse.handle, cols, rows, nnz, values, col_starts, row_of, row_values,
                     row_starts, col_of, kSparseType, CUSPARSE_ACTION_NUMERIC,
                     CUSPARSE_INDEX_BASE_ZERO, CUSPARSE_CSR2CSC_ALG1, scratch);
  spmm();
  round_sums(float_sums(c, workspace), c, rows * n, stream);
}
