// Model-written. The entries are repacked by tile, and then gather rows of b from shared memory
// into sums in registers.
#include "../../shared/spmm_tiles.cuh"

struct LocateEntry {
  const int32_t* row_of;
  const int32_t* col_of;

  __device__ Place operator()(int e) const { return {row_of[e], col_of[e]}; }
};

extern "C" size_t workspace_bytes(int64_t rows, int64_t cols, int64_t nnz, int64_t /*n*/) {
  return Packing(rows, cols, nnz).bytes();
}

extern "C" void run(const real* values, const int32_t* row_of, const int32_t* col_of, const real* b,
                    real* c, int64_t rows, int64_t cols, int64_t nnz, int64_t n, void* workspace,
                    cudaStream_t stream) {
  spmm_by_tiles(values, nnz, LocateEntry{row_of, col_of}, b, c, rows, cols, nnz, n, workspace,
                stream);
}
