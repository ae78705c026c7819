// cuSPARSE compresses the sorted rows, which is little work beside the product, and runs SpMM.
#include "../../shared/cusparse.cuh"

extern "C" size_t workspace_bytes(int64_t rows, int64_t /*cols*/, int64_t /*nnz*/, int64_t /*n*/) {
  return (rows + 1) * sizeof(int32_t);
}

extern "C" void prepare(const real* values, const int32_t*, const int32_t* col_of, const real* b,
                        real* c, int64_t rows, int64_t cols, int64_t nnz, int64_t n,
                        void* workspace, cudaStream_t stream) {
  open_sparse(stream);
  describe_csr(values, col_of, static_cast<int32_t*>(workspace), rows, cols, nnz);
  plan_spmm(b, c, rows, cols, n);
}

extern "C" void release() { close_sparse(); }

extern "C" void run(const real*, const int32_t* row_of, const int32_t*, const real*, real*,
                    int64_t rows, int64_t, int64_t nnz, int64_t, void* workspace, cudaStream_t) {
  cusparseXcoo2csr(sparse.handle, row_of, nnz, rows, static_cast<int32_t*>(workspace),
                   CUSPARSE_INDEX_BASE_ZERO);
  spmm();
}
