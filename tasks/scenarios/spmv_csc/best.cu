// Model-written. Each multiprocessor scatters its columns into a y of its own in shared memory, and
// a second kernel adds those up. No atomic reaches global memory.
#include "../../shared/sparse_lines.cuh"

constexpr int kBandRows = 32768;  // that fit shared memory; the matrix is read once for each band
constexpr int kAddingWarps = 16;  // tune: 8, 16, 32

struct ColumnScatter {
  static constexpr bool kSums = false;

  const real* x;
  SharedArray<float> band;
  int top;
  unsigned height;

  __device__ void wait() const { __syncthreads(); }
  __device__ float factor(int col) const { return float(x[col]); }
  __device__ void visit(int row, float value, float factor) const {
    if (unsigned(row - top) < height) atomicAdd(&band[row - top], value * factor);
  }
};

__global__ void __launch_bounds__(kMostWalkers, 1)
    scatter_columns(CompressedLines a, const real* x, float* parts, int rows, int lanes) {
  extern __shared__ float band[];
  const int top = blockIdx.y * kBandRows;
  const int height = min(rows - top, kBandRows);
  for (int r = threadIdx.x; r < height; r += blockDim.x) band[r] = 0;
  walk_lines(a, lanes, ColumnScatter{x, SharedArray(band), top, unsigned(height)});
  __syncthreads();
  for (int r = threadIdx.x; r < height; r += blockDim.x) {
    parts[blockIdx.x * rows + top + r] = band[r];
  }
}

// A lane for each row, and the warps share out the parts.
__global__ void add_parts(const float* parts, int count, real* y, int rows) {
  constexpr int kLoads = 160 / kAddingWarps;  // one round covers a part from every multiprocessor
  __shared__ float of_warp[kAddingWarps][32];
  const int row = blockIdx.x * 32 + threadIdx.x;
  float sum = 0;
  for (int first = threadIdx.y; first < count && row < rows; first += kLoads * kAddingWarps) {
#pragma unroll
    for (int i = 0; i < kLoads; ++i) {
      const int part = first + i * kAddingWarps;
      sum += part < count ? parts[part * rows + row] : 0;
    }
  }
  of_warp[threadIdx.y][threadIdx.x] = sum;
  __syncthreads();
  if (threadIdx.y > 0 || row >= rows) return;
  for (int warp = 1; warp < kAddingWarps; ++warp) sum += of_warp[warp][threadIdx.x];
  y[row] = real(sum);
}

extern "C" size_t workspace_bytes(int64_t rows, int64_t cols, int64_t nnz) {
  return WalkPlan(cols, nnz).blocks * rows * sizeof(float);
}

extern "C" void run(const real* values, const int32_t* row_of, const int32_t* col_starts,
                    const real* x, real* y, int64_t rows, int64_t cols, int64_t nnz,
                    void* workspace, cudaStream_t stream) {
  const WalkPlan plan(cols, nnz);
  const CompressedLines a{values, row_of, int(cols), int(nnz), col_starts};
  float* parts = static_cast<float*>(workspace);
  const int bytes = std::min<int>(rows, kBandRows) * sizeof(float);
  const dim3 grid(plan.blocks, divide_up(rows, kBandRows));
  cudaFuncSetAttribute(scatter_columns, cudaFuncAttributeMaxDynamicSharedMemorySize,
                       most_shared_bytes());
  scatter_columns<<<grid, plan.threads, bytes, stream>>>(a, x, parts, rows, plan.lanes);
  add_parts<<<divide_up(rows, 32), dim3(32, kAddingWarps), 0, stream>>>(parts, plan.blocks, y,
                                                                        rows);
}
