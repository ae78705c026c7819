// Model-written. Where windows of 4, 8, ... fill the rows, x is one stream of 16-byte packs, and
// neighbouring lanes share a window. The domain ends at 2^30 elements, so indices have 32 bits.
#include "../../shared/launch.cuh"

constexpr int kThreads = 256;       // tune: 128, 256, 512
constexpr int kPacksPerThread = 4;  // tune: 2, 4, 8

// A window has 2^lane_bits packs.
__global__ void __launch_bounds__(kThreads)
    by_packs(const float4* __restrict__ x, float* __restrict__ y, int packs, int lane_bits) {
  const int first = blockIdx.x * kThreads * kPacksPerThread + threadIdx.x;
  float largest[kPacksPerThread];
#pragma unroll
  for (int k = 0; k < kPacksPerThread; ++k) {
    const float4 pack = x[min(first + k * kThreads, packs - 1)];
    largest[k] = fmaxf(fmaxf(pack.x, pack.y), fmaxf(pack.z, pack.w));
  }
  const int lanes = 1 << lane_bits;
  for (int step = 1; step < lanes; step *= 2) {
#pragma unroll
    for (float& value : largest) value = fmaxf(value, __shfl_xor_sync(~0u, value, step));
  }
#pragma unroll
  for (int k = 0; k < kPacksPerThread; ++k) {
    const int p = first + k * kThreads;
    if (p < packs && (p & (lanes - 1)) == 0) y[p >> lane_bits] = largest[k];
  }
}

__global__ void __launch_bounds__(kThreads)
    by_windows(const float* __restrict__ x, float* __restrict__ y, int count, int cols,
               int window) {
  const int i = blockIdx.x * kThreads + threadIdx.x;
  if (i >= count) return;
  const int windows = cols / window;
  x += i / windows * cols + i % windows * window;
  float largest = x[0];
  for (int k = 1; k < window; ++k) largest = fmaxf(largest, x[k]);
  y[i] = largest;
}

extern "C" void run(const real* x, real* y, int64_t rows, int64_t cols, int64_t window, void*,
                    cudaStream_t stream) {
  if (window >= 4 && (window & (window - 1)) == 0 && cols % window == 0) {
    const int64_t packs = rows * cols / 4;
    by_packs<<<divide_up(packs, kThreads * kPacksPerThread), kThreads, 0, stream>>>(
        reinterpret_cast<const float4*>(x), y, packs, __builtin_ctz(window / 4));
  } else {
    const int64_t count = rows * (cols / window);
    by_windows<<<divide_up(count, kThreads), kThreads, 0, stream>>>(x, y, count, cols, window);
  }
}
