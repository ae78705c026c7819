// Model-written. A thread takes four channels, and finds the two on each side in the L1 cache.
// The power is two reciprocal roots. The domain ends at 2^30 elements, so indices have 32 bits.
#include "../../shared/launch.cuh"

constexpr int kThreads = 256;       // tune: 128, 256, 512
constexpr int kPacksPerThread = 2;  // tune: 1, 2, 4

__device__ __forceinline__ float reciprocal_root(float value) {
  asm("rsqrt.approx.ftz.f32 %0, %0;" : "+f"(value));
  return value;
}

// The middle one of five neighbouring channels.
__device__ __forceinline__ float normalised(const float* window) {
  float squares = 0;
#pragma unroll
  for (int i = 0; i < 5; ++i) squares += window[i] * window[i];
  const float base = 1 + 2e-5F * squares;
  const float inverse_root = reciprocal_root(base);
  return window[2] * inverse_root * reciprocal_root(base * inverse_root);
}

__global__ void __launch_bounds__(kThreads)
    by_packs(const float4* __restrict__ x, float4* __restrict__ y, uint32_t packs,
             uint32_t packs_per_row) {
  const uint32_t first = blockIdx.x * kThreads * kPacksPerThread + threadIdx.x;
  const float2* pairs = reinterpret_cast<const float2*>(x);
  float4 own[kPacksPerThread];
  float2 left[kPacksPerThread] = {};
  float2 right[kPacksPerThread] = {};
#pragma unroll
  for (int k = 0; k < kPacksPerThread; ++k) {
    const uint32_t p = min(first + k * kThreads, packs - 1);
    own[k] = x[p];
    const uint32_t place = p % packs_per_row;
    if (place > 0) left[k] = pairs[2 * p - 1];
    if (place + 1 < packs_per_row) right[k] = pairs[2 * p + 2];
  }
#pragma unroll
  for (int k = 0; k < kPacksPerThread; ++k) {
    const uint32_t p = first + k * kThreads;
    const float span[] = {left[k].x, left[k].y, own[k].x,   own[k].y,
                          own[k].z,  own[k].w,  right[k].x, right[k].y};
    const float4 result = {normalised(span), normalised(span + 1), normalised(span + 2),
                           normalised(span + 3)};
    if (p < packs) y[p] = result;
  }
}

__global__ void __launch_bounds__(kThreads)
    by_elements(const float* __restrict__ x, float* __restrict__ y, int count, int cols) {
  const int i = blockIdx.x * kThreads + threadIdx.x;
  if (i >= count) return;
  const int c = i % cols;
  float window[5];
#pragma unroll
  for (int step = -2; step <= 2; ++step) {
    window[step + 2] = c + step >= 0 && c + step < cols ? x[i + step] : 0;
  }
  y[i] = normalised(window);
}

extern "C" void run(const real* x, real* y, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  const int64_t count = rows * cols;
  if (cols % 4 == 0) {
    by_packs<<<divide_up(count / 4, kThreads * kPacksPerThread), kThreads, 0, stream>>>(
        reinterpret_cast<const float4*>(x), reinterpret_cast<float4*>(y), count / 4, cols / 4);
  } else {
    by_elements<<<divide_up(count, kThreads), kThreads, 0, stream>>>(x, y, count, cols);
  }
}
