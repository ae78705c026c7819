// Fourier transforms of a few values in one thread's registers.
//
// The values are the coefficients of a polynomial modulo t^count - e(angle), where e(angle) is the
// point that many 512ths of a turn round the unit circle. A transform evaluates it at the roots of
// that modulus, by splitting the modulus into two of half the degree again and again. The results
// come in bit-reversed order, which does not matter to a product taken point by point.
#pragma once

constexpr int kTurn = 512;
[[maybe_unused]] constexpr int kColumnAngle = kTurn / 4;

// By Taylor's series, since std::cos is not constexpr.
__host__ __device__ constexpr double cosine(int angle) {
  const double radians = 6.283185307179586 * (angle % kTurn) / kTurn;
  double sum = 1;
  double term = 1;
  for (int power = 2; power < 60; power += 2) {
    term *= -radians * radians / (power * (power - 1));
    sum += term;
  }
  return sum;
}

__host__ __device__ constexpr double sine(int angle) { return cosine(angle - kTurn / 4); }

// (a, b) becomes (a + e(angle) b, a - e(angle) b). Factoring out the larger of the cosine and the
// sine leaves six fused operations.
template <int kAngle>
__device__ __forceinline__ void butterfly(float2& a, float2& b) {
  constexpr double kCos = cosine(kAngle);
  constexpr double kSin = sine(kAngle);
  constexpr bool kCosIsLarger = kCos * kCos >= kSin * kSin;
  constexpr float kFactor = kCosIsLarger ? kCos : kSin;
  constexpr float kSlope = kCosIsLarger ? kSin / kCos : -kCos / kSin;
  float2 turned = kCosIsLarger ? b : float2{-b.y, b.x};
  if constexpr (kAngle % (kTurn / 4) != 0) {
    turned = {fmaf(-kSlope, turned.y, turned.x), fmaf(kSlope, turned.x, turned.y)};
  }
  b = {fmaf(-kFactor, turned.x, a.x), fmaf(-kFactor, turned.y, a.y)};
  a = {fmaf(kFactor, turned.x, a.x), fmaf(kFactor, turned.y, a.y)};
}

// Undoes `butterfly`, but for a factor of two.
template <int kAngle>
__device__ __forceinline__ void inverse_butterfly(float2& a, float2& b) {
  constexpr float kCos = cosine(kAngle);
  constexpr float kSin = sine(kAngle);
  const float2 gap = {a.x - b.x, a.y - b.y};
  a = {a.x + b.x, a.y + b.y};
  if constexpr (kAngle == 0) {
    b = gap;
  } else if constexpr (kAngle == kTurn / 4) {
    b = {gap.y, -gap.x};
  } else {
    b = {fmaf(kCos, gap.x, kSin * gap.y), fmaf(kCos, gap.y, -kSin * gap.x)};
  }
}

template <int kCount, int kAngle>
__device__ __forceinline__ void transform(float2* values) {
  if constexpr (kCount > 1) {
    static_assert(kAngle % 2 == 0, "this transform needs finer angles than kTurn gives");
    constexpr int kHalf = kCount / 2;
#pragma unroll
    for (int i = 0; i < kHalf; ++i) butterfly<kAngle / 2>(values[i], values[kHalf + i]);
    transform<kHalf, kAngle / 2>(values);
    transform<kHalf, (kAngle + kTurn) / 2>(values + kHalf);
  }
}

// Undoes `transform`, but for a factor of kCount.
template <int kCount, int kAngle>
__device__ __forceinline__ void inverse_transform(float2* values) {
  if constexpr (kCount > 1) {
    constexpr int kHalf = kCount / 2;
    inverse_transform<kHalf, kAngle / 2>(values);
    inverse_transform<kHalf, (kAngle + kTurn) / 2>(values + kHalf);
#pragma unroll
    for (int i = 0; i < kHalf; ++i) inverse_butterfly<kAngle / 2>(values[i], values[kHalf + i]);
  }
}
