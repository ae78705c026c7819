#include "../../shared/sparse_pattern.h"

extern "C" void inputs(real* /*values*/, int32_t* col_of, real* /*x*/, int64_t rows, int64_t cols,
                       int64_t width, int64_t nnz, uint64_t seed, const char* kind) {
  SparsePattern{rows, cols, nnz, seed, kind}.write_padded(col_of, width);
}
