// For sums that are built up in memory, which must be floats whatever `real` is.
#pragma once

#include "launch.cuh"

constexpr bool kSumsInPlace = sizeof(real) == sizeof(float);

inline size_t float_sums_bytes(int64_t count) { return kSumsInPlace ? 0 : count * sizeof(float); }

inline float* float_sums(real* out, void* workspace) {
  return static_cast<float*>(kSumsInPlace ? out : workspace);
}

__global__ void round_sums_kernel(const float* sums, real* out, int64_t count) {
  const int64_t i = int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < count) out[i] = real(sums[i]);
}

inline void round_sums(const float* sums, real* out, int64_t count, cudaStream_t stream) {
  if (!kSumsInPlace) round_sums_kernel<<<divide_up(count, 256), 256, 0, stream>>>(sums, out, count);
}
