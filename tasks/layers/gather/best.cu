// Model-written, and found by `hone optimize`.
//
// Each value is a trip to memory of its own. Neighbouring lanes take neighbouring rows, which keeps
// a request within a few DRAM pages. Inputs are used once, so they leave the L2 cache first, and
// writing y back interrupts the reads less often.
#include <cuda_runtime.h>

constexpr int kThreads = 1024;      // tune: 128, 256, 512, 1024
constexpr int kRowsPerThread = 1;   // tune: 1, 2, 4, 8
constexpr int kLoadMethod = 1;      // tune: 0, 1, 2, 3
constexpr bool kEvictFirst = true;  // tune: false, true

constexpr int kBlockRows = kThreads * kRowsPerThread;

__device__ __forceinline__ uint64_t input_cache_policy() {
  uint64_t policy;
  if constexpr (kEvictFirst) {
    asm("createpolicy.fractional.L2::evict_first.b64 %0, 1.0;" : "=l"(policy));
  } else {
    asm("createpolicy.fractional.L2::evict_normal.b64 %0, 1.0;" : "=l"(policy));
  }
  return policy;
}

__device__ __forceinline__ int load_index(const int32_t* from, uint64_t policy) {
  int index;
  asm("ld.global.nc.L2::cache_hint.b32 %0, [%1], %2;" : "=r"(index) : "l"(from), "l"(policy));
  return index;
}

// The methods differ only in what the caches fetch and keep around the value.
__device__ __forceinline__ float load_value(const float* from, uint64_t policy) {
  float value;
  if constexpr (kLoadMethod == 0) {
    asm("ld.global.nc.L1::no_allocate.L2::cache_hint.L2::64B.f32 %0, [%1], %2;"
        : "=f"(value)
        : "l"(from), "l"(policy));
  } else if constexpr (kLoadMethod == 1) {
    asm("ld.global.cg.L2::cache_hint.f32 %0, [%1], %2;" : "=f"(value) : "l"(from), "l"(policy));
  } else if constexpr (kLoadMethod == 2) {
    asm("ld.global.nc.L2::cache_hint.f32 %0, [%1], %2;" : "=f"(value) : "l"(from), "l"(policy));
  } else {
    value = __ldcg(from);
  }
  return value;
}

__global__ void __launch_bounds__(kThreads)
    pick_values(const real* __restrict__ x, const int32_t* __restrict__ index, real* __restrict__ y,
                int rows, int cols) {
  const uint64_t policy = input_cache_policy();
  const int first =
      blockIdx.x * kBlockRows + threadIdx.x / 32 * 32 * kRowsPerThread + threadIdx.x % 32;
  // Clamped, not skipped, so that no branch stands between the loads.
  int offsets[kRowsPerThread];
#pragma unroll
  for (int i = 0; i < kRowsPerThread; ++i) {
    const int row = min(first + 32 * i, rows - 1);
    offsets[i] = row * cols + load_index(index + row, policy);
  }
  real values[kRowsPerThread];
#pragma unroll
  for (int i = 0; i < kRowsPerThread; ++i) values[i] = load_value(x + offsets[i], policy);

  if (first + 32 * (kRowsPerThread - 1) < rows) {
#pragma unroll
    for (int i = 0; i < kRowsPerThread; ++i) y[first + 32 * i] = values[i];
    return;
  }
#pragma unroll
  for (int i = 0; i < kRowsPerThread; ++i) {
    if (first + 32 * i < rows) y[first + 32 * i] = values[i];
  }
}

extern "C" void run(const real* x, const int32_t* index, real* y, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  const int blocks = (rows + kBlockRows - 1) / kBlockRows;
  pick_values<<<blocks, kThreads, 0, stream>>>(x, index, y, int(rows), int(cols));
}
