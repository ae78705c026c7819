// Model-written. Up to a warp loads a typical row at once and gathers from a copy of x in shared
// memory. Longer rows are followed only as far as their padding.
#include "../../shared/spmv_rows.cuh"

extern "C" void run(const real* values, const int32_t* col_of, const real* x, real* y, int64_t rows,
                    int64_t cols, int64_t width, int64_t nnz, void* /*workspace*/,
                    cudaStream_t stream) {
  spmv_by_rows(PaddedLines{values, col_of, int(rows), int(rows * width), int(width)}, x, y, cols,
               nnz, stream);
}
