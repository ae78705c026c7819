// For sums that are built up in memory, which must be floats whatever `real` is.
#pragma once

#include "launch.cuh"

constexpr bool kSumsInPlace = sizeof(real) == sizeof(float);

inline size_t float_sums_bytes(int64_t count) { return kSumsInPlace ? 0 : count * sizeof(float); }

inline float* float_sums(real* out, void* workspace) {
  return static_cast<float*>(kSumsInPlace ? out : workspace);
}

// Both arrays start on 16 bytes.
__global__ void round_sums_kernel(const float* sums, real* out, int64_t count) {
  struct alignas(4 * sizeof(real)) Rounded {
    real values[4];
  };
  const int64_t first = 4 * (int64_t{blockIdx.x} * blockDim.x + threadIdx.x);
  if (first + 4 <= count) {
    const float4 four = *reinterpret_cast<const float4*>(sums + first);
    *reinterpret_cast<Rounded*>(out +
                                first) = {{real(four.x), real(four.y), real(four.z), real(four.w)}};
  } else {
    for (int64_t i = first; i < count; ++i) out[i] = real(sums[i]);
  }
}

inline void round_sums(const float* sums, real* out, int64_t count, cudaStream_t stream) {
  if (!kSumsInPlace)
    round_sums_kernel<<<divide_up(count, 4 * 256), 256, 0, stream>>>(sums, out, count);
}
