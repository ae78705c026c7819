#pragma once

#include "../../shared/ordered_bits.cuh"

// A value and its index in one number, which is larger for whichever comes first, and never 0.
using Merit = unsigned long long;

__device__ __forceinline__ Merit merit_of(float value, int index) {
  return Merit{ordered_bits(value + 0.0f)} << 32 | ~static_cast<uint32_t>(index);
}

__device__ __forceinline__ float value_of(Merit merit) { return from_ordered_bits(merit >> 32); }

__device__ __forceinline__ int index_of(Merit merit) { return ~static_cast<uint32_t>(merit); }
