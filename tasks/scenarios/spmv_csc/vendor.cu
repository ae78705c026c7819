// cuSPARSE SpMV. It adds to its output piece by piece, so in bf16 that is f32 and rounded after.
#include "../../shared/cusparse.cuh"
#include "../../shared/float_sums.cuh"

extern "C" size_t workspace_bytes(int64_t rows, int64_t /*cols*/, int64_t /*nnz*/) {
  return float_sums_bytes(rows);
}

extern "C" void prepare(const real* values, const int32_t* row_of, const int32_t* col_starts,
                        const real* x, real* y, int64_t rows, int64_t cols, int64_t nnz,
                        void* workspace, cudaStream_t stream) {
  open_sparse(stream);
  cusparseCreateConstCsc(&sparse.a, rows, cols, nnz, col_starts, row_of, values, CUSPARSE_INDEX_32I,
                         CUSPARSE_INDEX_32I, CUSPARSE_INDEX_BASE_ZERO, kSparseType);
  plan_spmv(x, float_sums(y, workspace), rows, cols);
}

extern "C" void release() { close_sparse(); }

extern "C" void run(const real*, const int32_t*, const int32_t*, const real*, real* y, int64_t rows,
                    int64_t, int64_t, void* workspace, cudaStream_t stream) {
  spmv();
  round_sums(float_sums(y, workspace), y, rows, stream);
}
