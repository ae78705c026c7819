// Floats as unsigned integers in the same order, for radix sorts and integer maxima.
#pragma once

#include <cuda_runtime.h>

// -0 comes just before 0; add 0 first where they must tie. Only NaNs become 0 or all ones.
__device__ __forceinline__ uint32_t ordered_bits(float value) {
  const int32_t bits = __float_as_int(value);
  return bits ^ (bits >> 31 | 0x80000000u);
}

__device__ __forceinline__ float from_ordered_bits(uint32_t key) {
  return __uint_as_float(key ^ (static_cast<int32_t>(~key) >> 31 | 0x80000000u));
}
