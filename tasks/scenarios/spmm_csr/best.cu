// Model-written, for bf16. The entries are repacked by tile, and then gather rows of b from shared
// memory into sums in registers.
#include "../../shared/sorted_search.h"
#include "../../shared/spmm_tiles.cuh"

struct LocateEntry {
  const int32_t* col_of;
  const int32_t* row_starts;
  int rows;

  __device__ Place operator()(int e) const {
    return {first_at_least(row_starts, 0, rows, e + 1) - 1, col_of[e]};
  }
};

extern "C" size_t workspace_bytes(int64_t rows, int64_t cols, int64_t nnz, int64_t /*n*/) {
  return Packing(rows, cols, nnz).bytes();
}

extern "C" void run(const real* values, const int32_t* col_of, const int32_t* row_starts,
                    const real* b, real* c, int64_t rows, int64_t cols, int64_t nnz, int64_t n,
                    void* workspace, cudaStream_t stream) {
  spmm_by_tiles(values, nnz, LocateEntry{col_of, row_starts, int(rows)}, b, c, rows, cols, nnz, n,
                workspace, stream);
}
