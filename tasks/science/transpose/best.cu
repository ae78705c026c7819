// Model-written, in a run of `hone optimize`. docs/results.md has its time.
// Transpose a[rows][cols] -> b[cols][rows], timed at 8192 x 8192.
// A block moves one tile. Each thread loads a 4x4 patch with four 16-byte loads, turns it in
// registers, and hands it over through XOR-swizzled shared memory, so that both global sides move
// whole lines. Consecutive blocks walk down a band of a, which makes their writes contiguous.
// Shapes that are not multiples of 4 take a scalar tiled kernel.
#include <cuda_runtime.h>

constexpr int kTileRows = 64;  // tune: 32, 64, 128
constexpr int kTileCols = 64;  // tune: 32, 64, 128
constexpr int kBand = 1;       // tune: 1, 2, 8
constexpr int kLoadMode = 0;   // tune: 0, 1, 2
constexpr int kStoreMode = 0;  // tune: 0, 1
// tune-require: kTileRows * kTileCols <= 8192

constexpr int kThreads = kTileRows * kTileCols / 16;
constexpr int kRowQuads = kTileRows / 4;
constexpr int kColQuads = kTileCols / 4;

__device__ __forceinline__ float4 load_quad(const float* p) {
  if constexpr (kLoadMode == 0) {
    return __ldg(reinterpret_cast<const float4*>(p));
  } else if constexpr (kLoadMode == 1) {
    return __ldcs(reinterpret_cast<const float4*>(p));
  } else {
    return __ldcg(reinterpret_cast<const float4*>(p));
  }
}

__device__ __forceinline__ void store_quad(float* p, float4 v) {
  if constexpr (kStoreMode == 0) {
    *reinterpret_cast<float4*>(p) = v;
  } else {
    __stcs(reinterpret_cast<float4*>(p), v);
  }
}

__global__ void __launch_bounds__(kThreads)
    transpose_quads(const float* __restrict__ a, float* __restrict__ b, int rows, int cols) {
  __shared__ float4 tile[kTileCols][kRowQuads];
  const int row0 = (blockIdx.x / kBand) * kTileRows;
  const int col0 = (blockIdx.y * kBand + blockIdx.x % kBand) * kTileCols;
  if (col0 >= cols) return;

  const int tx = threadIdx.x % kColQuads;
  const int ty = threadIdx.x / kColQuads;
  if (row0 + 4 * ty < rows && col0 + 4 * tx < cols) {
    const float* from = a + (row0 + 4 * ty) * cols + col0 + 4 * tx;
    float4 v[4];
#pragma unroll
    for (int i = 0; i < 4; ++i) v[i] = load_quad(from + i * cols);
    const int slot = ty ^ (tx & 7);
    tile[4 * tx + 0][slot] = make_float4(v[0].x, v[1].x, v[2].x, v[3].x);
    tile[4 * tx + 1][slot] = make_float4(v[0].y, v[1].y, v[2].y, v[3].y);
    tile[4 * tx + 2][slot] = make_float4(v[0].z, v[1].z, v[2].z, v[3].z);
    tile[4 * tx + 3][slot] = make_float4(v[0].w, v[1].w, v[2].w, v[3].w);
  }
  __syncthreads();

  const int quad = threadIdx.x % kRowQuads;
  const int row = row0 + 4 * quad;
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    const int c = threadIdx.x / kRowQuads + i * kColQuads;
    if (row < rows && col0 + c < cols) {
      store_quad(b + (col0 + c) * rows + row, tile[c][quad ^ ((c >> 2) & 7)]);
    }
  }
}

__global__ void __launch_bounds__(256)
    transpose_any(const float* __restrict__ a, float* __restrict__ b, int rows, int cols) {
  __shared__ float tile[32][33];
  const int row0 = blockIdx.x * 32;
  const int col0 = blockIdx.y * 32;
  const int tx = threadIdx.x % 32;
  const int ty = threadIdx.x / 32;
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    const int r = ty + 8 * i;
    if (row0 + r < rows && col0 + tx < cols) tile[r][tx] = a[(row0 + r) * cols + col0 + tx];
  }
  __syncthreads();
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    const int c = ty + 8 * i;
    if (col0 + c < cols && row0 + tx < rows) b[(col0 + c) * rows + row0 + tx] = tile[tx][c];
  }
}

extern "C" void run(const real* a, real* b, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  const int r = static_cast<int>(rows);
  const int c = static_cast<int>(cols);
  if (r % 4 == 0 && c % 4 == 0) {
    const int down = (r + kTileRows - 1) / kTileRows;
    const int across = (c + kTileCols - 1) / kTileCols;
    const dim3 grid(down * kBand, (across + kBand - 1) / kBand);
    transpose_quads<<<grid, kThreads, 0, stream>>>(a, b, r, c);
  } else {
    transpose_any<<<dim3((r + 31) / 32, (c + 31) / 32), 256, 0, stream>>>(a, b, r, c);
  }
}
