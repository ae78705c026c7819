// A product of TF32 matrices by four warps: sums[64][104] += a[64][8] b[8][104].
//
// Each warp has 16 rows. With g = lane / 4 and q = lane % 4, a thread holds
//   a:     (g, q), (g + 8, q), (g, q + 4), (g + 8, q + 4)
//   sums:  (g, 2q), (g, 2q + 1), (g + 8, 2q), (g + 8, 2q + 1) of every eight columns.
// b lies in shared memory as [k / 4][column][k % 4].
#pragma once

#include <cstdint>

#include "addresses.cuh"

#if defined(__CUDA_ARCH_FEAT_SM90_ALL)
#define HAS_WGMMA 1
#endif

constexpr int kProductColumns = 104;
constexpr int kProductSums = kProductColumns / 2;
constexpr int kOperandQuad = 4 * kProductColumns;

// The nearest TF32 value, and the rest. Three products of such parts are as good as one in f32.
struct Parts {
  float4 high;
  float4 low;
};

__device__ __forceinline__ float round_to_tf32(float value) {
  return __uint_as_float((__float_as_uint(value) + 0x1000) & 0xffffe000);
}

__device__ __forceinline__ Parts split(float4 v) {
  const float4 high = {round_to_tf32(v.x), round_to_tf32(v.y), round_to_tf32(v.z),
                       round_to_tf32(v.w)};
  float4 low = {v.x - high.x, v.y - high.y, v.z - high.z, v.w - high.w};
  // Keeps the compiler from putting this work off until the tensor cores are waiting for it.
  asm volatile("" : "+f"(low.x), "+f"(low.y), "+f"(low.z), "+f"(low.w));
  return {high, low};
}

enum class Sums { kReplace, kAdd };

#ifdef HAS_WGMMA

// Every thread calls this after writing to b, and before the barrier.
__device__ __forceinline__ void publish_operand() {
  asm volatile("fence.proxy.async.shared::cta;" ::: "memory");
}

__device__ __forceinline__ void begin_products() {
  asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
}

#define FOUR_SUMS(i) "+f"(sums[i]), "+f"(sums[i + 1]), "+f"(sums[i + 2]), "+f"(sums[i + 3])

template <Sums kSums>
__device__ __forceinline__ void multiply(float (&sums)[kProductSums], float4 a, const float* b) {
  // In units of 16 bytes: the address, the step to the next four k, and to the next eight columns.
  const uint64_t descriptor =
      uint64_t{8} << 32 | (shared_address(b) / 16 + (uint32_t{kProductColumns} << 16));
  asm volatile(
      "wgmma.mma_async.sync.aligned.m64n104k8.f32.tf32.tf32 "
      "{%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, %16, %17, %18, "
      "%19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, %32, %33, %34, %35, "
      "%36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, %48, %49, %50, %51}, "
      "{%52, %53, %54, %55}, %56, %57, 1, 1;"
      : FOUR_SUMS(0), FOUR_SUMS(4), FOUR_SUMS(8), FOUR_SUMS(12), FOUR_SUMS(16), FOUR_SUMS(20),
        FOUR_SUMS(24), FOUR_SUMS(28), FOUR_SUMS(32), FOUR_SUMS(36), FOUR_SUMS(40), FOUR_SUMS(44),
        FOUR_SUMS(48)
      : "r"(__float_as_uint(a.x)), "r"(__float_as_uint(a.y)), "r"(__float_as_uint(a.z)),
        "r"(__float_as_uint(a.w)), "l"(descriptor), "n"(kSums == Sums::kAdd ? 1 : 0));
}

#undef FOUR_SUMS

__device__ __forceinline__ void finish_products(float (&sums)[kProductSums]) {
  asm volatile("wgmma.commit_group.sync.aligned; wgmma.wait_group.sync.aligned 0;" ::: "memory");
  // Keeps the compiler from reading the sums before the wait.
#pragma unroll
  for (float& sum : sums) asm volatile("" : "+f"(sum));
}

#else

__device__ __forceinline__ void publish_operand() {}
__device__ __forceinline__ void begin_products() {}
__device__ __forceinline__ void finish_products(float (&)[kProductSums]) {}

template <Sums kSums>
__device__ __forceinline__ void multiply(float (&sums)[kProductSums], float4 a, const float* b) {
#pragma unroll
  for (int i = 0; i < kProductSums; i += 4) {
    if (kSums == Sums::kReplace) sums[i] = sums[i + 1] = sums[i + 2] = sums[i + 3] = 0;
    const float* mine = b + 8 * i + threadIdx.x % 32;
    asm("mma.sync.aligned.m16n8k8.row.col.f32.tf32.tf32.f32 "
        "{%0, %1, %2, %3}, {%4, %5, %6, %7}, {%8, %9}, {%0, %1, %2, %3};"
        : "+f"(sums[i]), "+f"(sums[i + 1]), "+f"(sums[i + 2]), "+f"(sums[i + 3])
        : "r"(__float_as_uint(a.x)), "r"(__float_as_uint(a.y)), "r"(__float_as_uint(a.z)),
          "r"(__float_as_uint(a.w)), "r"(__float_as_uint(mine[0])),
          "r"(__float_as_uint(mine[kOperandQuad])));
  }
}

#endif
