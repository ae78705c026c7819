// The neighbouring values that a thread moves at once: 16 bytes where rows are aligned, and
// otherwise one. They stay raw bits until used, so that a conditional load waits for nothing.
#pragma once

#include <type_traits>

constexpr int kWidestPiece = 16 / sizeof(real);

template <int kWidth>
struct Piece {
  static_assert(kWidth == 1 || kWidth == kWidestPiece, "a piece is one value or 16 bytes");
  using Bits = std::conditional_t<kWidth == 1, real, uint4>;

  Bits bits;

  __device__ static Piece at(const real* from) { return {*reinterpret_cast<const Bits*>(from)}; }

  __device__ static void store(real* to, const float* values) {
    real rounded[kWidth];
#pragma unroll
    for (int i = 0; i < kWidth; ++i) rounded[i] = values[i];
    Bits packed;
    memcpy(static_cast<void*>(&packed), rounded, sizeof packed);
    *reinterpret_cast<Bits*>(to) = packed;
  }

  __device__ float operator[](int i) const {
    real values[kWidth];
    memcpy(static_cast<void*>(values), &bits, sizeof bits);
    return values[i];
  }
};
