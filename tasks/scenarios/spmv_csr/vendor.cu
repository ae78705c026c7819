// cuSPARSE SpMV.
#include "../../shared/cusparse.cuh"

extern "C" void prepare(const real* values, const int32_t* col_of, const int32_t* row_starts,
                        const real* x, real* y, int64_t rows, int64_t cols, int64_t nnz, void*,
                        cudaStream_t stream) {
  open_sparse(stream);
  describe_csr(values, col_of, row_starts, rows, cols, nnz);
  plan_spmv(x, y, rows, cols);
}

extern "C" void release() { close_sparse(); }

extern "C" void run(const real*, const int32_t*, const int32_t*, const real*, real*, int64_t,
                    int64_t, int64_t, void*, cudaStream_t) {
  spmv();
}
