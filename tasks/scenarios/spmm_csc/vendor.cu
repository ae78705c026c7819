// CUB sorts the entries by row, within the time, and cuSPARSE runs SpMM on the compressed rows. On
// columns it would have to add every product to c in memory, and its own conversion, Csr2cscEx2,
// faults under the judge.
#include <bit>
#include <cub/device/device_radix_sort.cuh>

#include "../../shared/cusparse.cuh"
#include "../../shared/float_sums.cuh"

struct alignas(8) Entry {
  real value;
  int32_t col;
};

static Entry* by_column;
static Entry* by_row;
static int32_t* sorted_rows;
static real* row_values;
static int32_t* col_of;
static int32_t* row_starts;
static void* scratch;
static size_t scratch_bytes;

// A warp for each column.
__global__ void make_entries(const real* values, const int32_t* col_starts, int cols,
                             Entry* entries) {
  const int col = (blockIdx.x * blockDim.x + threadIdx.x) / 32;
  if (col >= cols) return;
  for (int e = col_starts[col] + threadIdx.x % 32; e < col_starts[col + 1]; e += 32) {
    entries[e] = {values[e], col};
  }
}

__global__ void split_entries(const Entry* entries, int nnz, real* values, int32_t* cols) {
  const int e = blockIdx.x * blockDim.x + threadIdx.x;
  if (e >= nnz) return;
  const Entry entry = entries[e];
  values[e] = entry.value;
  cols[e] = entry.col;
}

// With no scratch, it only sets scratch_bytes.
static void sort_by_row(const int32_t* row_of, int rows, int nnz, cudaStream_t stream) {
  cub::DeviceRadixSort::SortPairs(scratch, scratch_bytes, row_of, sorted_rows, by_column, by_row,
                                  nnz, 0, std::bit_width((rows - 1u) | 1u), stream);
}

extern "C" size_t workspace_bytes(int64_t rows, int64_t /*cols*/, int64_t /*nnz*/, int64_t n) {
  return float_sums_bytes(rows * n);
}

extern "C" void prepare(const real*, const int32_t* row_of, const int32_t*, const real* b, real* c,
                        int64_t rows, int64_t cols, int64_t nnz, int64_t n, void* workspace,
                        cudaStream_t stream) {
  cudaMalloc(&by_column, nnz * sizeof(Entry));
  cudaMalloc(&by_row, nnz * sizeof(Entry));
  cudaMalloc(&sorted_rows, nnz * sizeof(int32_t));
  cudaMalloc(&row_values, nnz * sizeof(real));
  cudaMalloc(&col_of, nnz * sizeof(int32_t));
  cudaMalloc(&row_starts, (rows + 1) * sizeof(int32_t));
  scratch = nullptr;
  sort_by_row(row_of, rows, nnz, stream);
  cudaMalloc(&scratch, scratch_bytes);
  open_sparse(stream);
  describe_csr(row_values, col_of, row_starts, rows, cols, nnz);
  plan_spmm(b, float_sums(c, workspace), rows, cols, n);
}

extern "C" void release() {
  close_sparse();
  cudaFree(scratch);
  cudaFree(row_starts);
  cudaFree(col_of);
  cudaFree(row_values);
  cudaFree(sorted_rows);
  cudaFree(by_row);
  cudaFree(by_column);
}

extern "C" void run(const real* values, const int32_t* row_of, const int32_t* col_starts,
                    const real*, real* c, int64_t rows, int64_t cols, int64_t nnz, int64_t n,
                    void* workspace, cudaStream_t stream) {
  make_entries<<<divide_up(cols, 8), 256, 0, stream>>>(values, col_starts, cols, by_column);
  sort_by_row(row_of, rows, nnz, stream);
  split_entries<<<divide_up(nnz, 256), 256, 0, stream>>>(by_row, nnz, row_values, col_of);
  cusparseXcoo2csr(sparse.handle, sorted_rows, nnz, rows, row_starts, CUSPARSE_INDEX_BASE_ZERO);
  spmm();
  round_sums(float_sums(c, workspace), c, rows * n, stream);
}
