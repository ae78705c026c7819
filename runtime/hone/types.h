// hone::f16 and hone::bf16: CUDA's own types under nvcc, and the same bits on the host.
#ifndef HONE_TYPES_H
#define HONE_TYPES_H

#ifdef __CUDACC__
#include <cuda_bf16.h>
#include <cuda_fp16.h>

namespace hone {
using f16 = __half;
using bf16 = __nv_bfloat16;
}  // namespace hone
#else
#include <cstdint>
#include <cstring>

namespace hone {
using f16 = _Float16;

// A storage type: it computes as a float and rounds to nearest even when assigned.
struct bf16 {
  uint16_t bits;

  bf16() = default;
  bf16(float value) {
    uint32_t wide = 0;
    std::memcpy(&wide, &value, sizeof wide);
    bits = value != value ? 0x7FC0 : (wide + 0x7FFF + (wide >> 16 & 1)) >> 16;
  }
  operator float() const {
    const uint32_t wide = uint32_t{bits} << 16;
    float value = 0;
    std::memcpy(&value, &wide, sizeof value);
    return value;
  }
  bf16& operator+=(float other) { return *this = *this + other; }
  bf16& operator-=(float other) { return *this = *this - other; }
  bf16& operator*=(float other) { return *this = *this * other; }
  bf16& operator/=(float other) { return *this = *this / other; }
};
}  // namespace hone
#endif

#endif
