// One warp's multiply-adds on the tensor cores, for warp_product.cuh.
#pragma once

#include <cuda_bf16.h>
#include <cuda_fp16.h>

#include <type_traits>

// Two neighbouring results, which one instruction stores.
template <typename T>
__device__ __forceinline__ auto pair_of(float first, float second) {
  if constexpr (std::is_same_v<T, float>) {
    return make_float2(first, second);
  } else if constexpr (std::is_same_v<T, __half>) {
    return __floats2half2_rn(first, second);
  } else {
    return __floats2bfloat162_rn(first, second);
  }
}

namespace warp_product {

#define WARP_MMA(shape, type)                                           \
  asm("mma.sync.aligned." shape ".row.col.f32." type "." type           \
      ".f32 "                                                           \
      "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};" \
      : "+f"(sums[0]), "+f"(sums[1]), "+f"(sums[2]), "+f"(sums[3])      \
      : "r"(a[0]), "r"(a[1]), "r"(a[2]), "r"(a[3]), "r"(b[2 * step]), "r"(b[2 * step + 1]))

// Adds a step of 16 rows by 8 columns, of which `b` holds two. Floats are cut short to TF32.
template <typename T>
__device__ __forceinline__ void add_step(float (&sums)[4], const uint32_t (&a)[4],
                                         const uint32_t (&b)[4], int step) {
  if constexpr (std::is_same_v<T, float>) {
    WARP_MMA("m16n8k8", "tf32");
  } else if constexpr (std::is_same_v<T, __half>) {
    WARP_MMA("m16n8k16", "f16");
  } else {
    WARP_MMA("m16n8k16", "bf16");
  }
}

#undef WARP_MMA

// A lane's share of some lines. A finite float is held as its nearest TF32 and the remainder.
template <typename T>
struct Factors {
  uint32_t high[4], low[4];

  // Once `high` has been loaded.
  __device__ void split() {
    if constexpr (std::is_same_v<T, float>) {
#pragma unroll
      for (int i = 0; i < 4; ++i) {
        const float whole = __uint_as_float(high[i]);
        high[i] = (high[i] + 0x1000) & 0xffffe000;
        low[i] = __float_as_uint(whole - __uint_as_float(high[i]));
      }
    }
  }
};

// Adds two steps of 16 rows by 8 kAcross columns. The tensor cores round towards zero, so in f32
// they sum no more than these, small terms first, and ordinary additions do the rest.
template <typename T, int kAcross>
__device__ __forceinline__ void add_half(float (&sums)[kAcross][4], const Factors<T> (&a)[2],
                                         const Factors<T> (&b)[kAcross]) {
  const auto add_products = [&](float(&to)[kAcross][4], bool low_a, bool low_b) {
#pragma unroll
    for (int i = 0; i < 2 * kAcross; ++i) {
      const int step = i / kAcross, j = i % kAcross;
      add_step<T>(to[j], low_a ? a[step].low : a[step].high, low_b ? b[j].low : b[j].high, step);
    }
  };
  if constexpr (std::is_same_v<T, float>) {
    float parts[kAcross][4] = {};
    add_products(parts, true, false);
    add_products(parts, false, true);
    add_products(parts, false, false);
#pragma unroll
    for (int i = 0; i < 4 * kAcross; ++i) sums[i / 4][i % 4] += parts[i / 4][i % 4];
  } else {
    add_products(sums, false, false);
  }
}

}  // namespace warp_product
