// Model-written. A few lanes load a whole row at once and gather from a copy of x in shared memory.
// Their warp helps with long rows.
#include "../../shared/spmv_rows.cuh"

extern "C" void run(const real* values, const int32_t* col_of, const int32_t* row_starts,
                    const real* x, real* y, int64_t rows, int64_t cols, int64_t nnz,
                    void* /*workspace*/, cudaStream_t stream) {
  spmv_by_rows(CompressedLines{values, col_of, int(rows), int(nnz), row_starts}, x, y, cols, nnz,
               stream);
}
