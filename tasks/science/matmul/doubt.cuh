#pragma once

// Which results of the split product can be trusted. A line is a row of a or a column of b.
//
// Range: a line is scaled so that its largest value lies between 2^13 and 2^15. A value that is
// then below 2^-3 is faint: its lo part underflows, which costs it up to 2^-25, and a result up to
// 2^-10. A result must be so large that f faint values cost it at most sqrt(f) f32 roundings.
//
// Precision: a split product is off by about four roundings. A long f32 sum loses far more, but one
// of a few terms does not, so the two lines must be full enough to expect many.

constexpr float kFaintBelow = 0x1p-3f;
constexpr float kDemandOfFaintValue = 0x1p13f;
constexpr float kFewestTerms = 24;

// A line's faint values are counted in the lower 16 bits, and its larger ones in the upper.
using Census = unsigned;

struct alignas(16) LineInfo {
  // The square root of what undoes the scaling. Two whole factors could overflow together.
  float root_unscale;
  float demand;    // the line's share of the magnitude that a scaled result needs
  float fullness;  // two lines' product is the expected number of terms over kFewestTerms
  float padding = 0;
};

__device__ __forceinline__ float power_of_two(int exponent) {
  return __int_as_float((127 + exponent) << 23);
}

// Half the exponent of the scale, from the bits of the line's largest magnitude.
__device__ __forceinline__ int half_shift(unsigned largest) {
  const int exponent = int(largest >> 23) - 127;
  return min((14 - exponent) >> 1, 63);
}

__device__ __forceinline__ float scale_for(unsigned largest) {
  return power_of_two(2 * half_shift(largest));
}

__device__ __forceinline__ Census take_census(const float (&values)[8], float scale) {
  Census census = 0;
#pragma unroll
  for (const float value : values)
    census += fabsf(value * scale) >= kFaintBelow ? 1 << 16 : value != 0;
  return census;
}

__device__ __forceinline__ LineInfo describe_line(unsigned largest, Census census, int k) {
  // A line of zeros gives exact results, whatever it meets.
  if (census == 0) return {1, -INFINITY, INFINITY};
  return {power_of_two(-half_shift(largest)), kDemandOfFaintValue * sqrtf(census & 0xffff),
          (census >> 16) * rsqrtf(kFewestTerms * k)};
}

// Through the read-only cache, so that the load need not wait for earlier stores.
__device__ __forceinline__ LineInfo load_info(const LineInfo* info) {
  const float4 fields = __ldg(reinterpret_cast<const float4*>(info));
  return {fields.x, fields.y, fields.z};
}

// The result for a scaled sum, or NaN if it is in doubt, as it is where an input is not finite.
// The last partial sum vouches for a total that is small only by chance.
__device__ __forceinline__ float unscale_or_doubt(float total, float last_part, const LineInfo& row,
                                                  const LineInfo& column, int& doubts) {
  const bool trusted = (fabsf(total) + fabsf(last_part) >= row.demand + column.demand) &
                       (row.fullness * column.fullness >= 1);
  const float root = row.root_unscale * column.root_unscale;
  doubts += !trusted;
  return trusted ? total * root * root : NAN;
}
