// A float as the sum of two f16 values, which keeps 22 bits if it is scaled to lie below 2^15 and
// not very far below.
#pragma once

#include <cuda_fp16.h>

#include <cstdint>

constexpr uint32_t kExponentBits = 0x7f800000;

// The greatest power of two that is no larger, or the least normal number.
__device__ __forceinline__ float power_of_two_below(float magnitude) {
  return __uint_as_float(max(__float_as_uint(magnitude) & kExponentBits, 1u << 23));
}

__device__ __forceinline__ float invert_power_of_two(float power) {
  return __uint_as_float(max(0x7f000000 - __float_as_int(power), 1 << 22));
}

__device__ __forceinline__ uint32_t pack_halves(float first, float second) {
  uint32_t packed;
  asm("cvt.rn.f16x2.f32 %0, %1, %2;" : "=r"(packed) : "f"(second), "f"(first));
  return packed;
}

// What rounding `value` to `packed` left out.
__device__ __forceinline__ float2 remainder_of(float2 value, uint32_t packed) {
  const float2 rounded = __half22float2(reinterpret_cast<const __half2&>(packed));
  return {value.x - rounded.x, value.y - rounded.y};
}

// The rounded value in x, and the rest in y.
__device__ __forceinline__ uint2 split_into_halves(float2 value) {
  const uint32_t high = pack_halves(value.x, value.y);
  const float2 low = remainder_of(value, high);
  return {high, pack_halves(low.x, low.y)};
}
