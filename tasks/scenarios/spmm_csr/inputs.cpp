#include "../../shared/sparse_pattern.h"

extern "C" void inputs(real* /*values*/, int32_t* col_of, int32_t* row_starts, real* /*b*/,
                       int64_t rows, int64_t cols, int64_t nnz, int64_t /*n*/, uint64_t seed,
                       const char* kind) {
  SparsePattern{rows, cols, nnz, seed, kind}.write_compressed(row_starts, col_of);
}
