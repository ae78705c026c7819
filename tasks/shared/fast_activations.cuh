// Activations in few instructions. At the speed of a copy an H100 has time for about 80 an element
// in f32 and 40 in bf16, of which 9 and 4 may be special functions. So bf16 gets shorter forms,
// whose relative errors of at most 2^-10 stay well below its rounding.
#pragma once

constexpr bool kRoundsToBf16 = sizeof(real) == 2;
constexpr float kLog2OfE = 1.44269504f;

// Within two units in the last place, and zero below 2^-126.
__device__ __forceinline__ float quick_exp2(float x) {
  asm("ex2.approx.ftz.f32 %0, %0;" : "+f"(x));
  return x;
}

// Not by tanh.approx, which would lose the small values that negative x gives.
__device__ __forceinline__ float quick_sigmoid(float x) {
  float result = 1 + quick_exp2(-kLog2OfE * x);
  asm("rcp.approx.ftz.f32 %0, %0;" : "+f"(result));
  return result;
}

__device__ __forceinline__ float quick_tanh(float x) {
  if (!kRoundsToBf16) return tanhf(x);
  asm("tanh.approx.f32 %0, %0;" : "+f"(x));
  return x;
}

// slope * x where x > 0, and alpha * (exp(x) - 1) elsewhere.
__device__ __forceinline__ float quick_elu(float x, float slope, float alpha) {
  // Near 0 the difference cancels, and x itself is closer.
  const float below = !kRoundsToBf16 ? expm1f(x) : x > -0x1p-10f ? x : quick_exp2(kLog2OfE * x) - 1;
  return (x > 0 ? slope : alpha) * (x > 0 ? x : below);
}

// x P(x) = max(x, 0) - |x| P(-|x|), where P is the normal distribution function.
__device__ __forceinline__ float quick_gelu(float x) {
  if (!kRoundsToBf16) return 0.5f * x * (1 + erff(0.707106781f * x));
  // A minimax fit of log2 P(-t) on [0, 6], within 5.4e-4. Beyond that it keeps falling.
  const float t = fabsf(x);
  float exponent = fmaf(-0.000201686f, t, 0.004467656f);
  exponent = fmaf(exponent, t, -0.04283317f);
  exponent = fmaf(exponent, t, -0.4727842f);
  exponent = fmaf(exponent, t, -1.144402f);
  exponent = fmaf(exponent, t, -1.000531f);
  return fmaf(-t, quick_exp2(exponent), fmaxf(x, 0));
}
