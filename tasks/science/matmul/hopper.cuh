#pragma once

// Hopper's own instructions. A kernel uses them only under `if constexpr (kHopper)`.

#include "problem.cuh"

#if !defined(__CUDA_ARCH__) || defined(__CUDA_ARCH_FEAT_SM90_ALL)
constexpr bool kHopper = true;
#define CLUSTER_OF(blocks) __cluster_dims__(blocks, 1, 1)
#else
constexpr bool kHopper = false;
#define CLUSTER_OF(blocks)
#endif

__device__ __forceinline__ uint32_t shared_address(const void* pointer) {
  return uint32_t(__cvta_generic_to_shared(pointer));
}

__device__ __forceinline__ void cluster_arrive() {
  asm volatile("barrier.cluster.arrive;" ::: "memory");
}

__device__ __forceinline__ void cluster_wait() {
  asm volatile("barrier.cluster.wait;" ::: "memory");
}

__device__ __forceinline__ void cluster_sync() {
  cluster_arrive();
  cluster_wait();
}

// The same shared variable in another block of the cluster.
template <typename T>
__device__ __forceinline__ T* in_block(int rank, T* own) {
  T* other;
  asm("mapa.u64 %0, %1, %2;" : "=l"(other) : "l"(own), "r"(rank));
  return other;
}

__device__ __forceinline__ void barrier_init(uint32_t barrier, int arrivals) {
  asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(barrier), "r"(arrivals) : "memory");
}

// Shows new barriers to the cluster and to the copy engine.
__device__ __forceinline__ void publish_barriers() {
  asm volatile("fence.mbarrier_init.release.cluster; fence.proxy.async;" ::: "memory");
}

__device__ __forceinline__ void barrier_wait(uint32_t barrier, uint32_t parity) {
  uint32_t done;
  do {
    asm volatile(
        "{ .reg .pred p;\n"
        "mbarrier.try_wait.parity.shared::cta.b64 p, [%1], %2;\n"
        "selp.u32 %0, 1, 0, p; }"
        : "=r"(done)
        : "r"(barrier), "r"(parity)
        : "memory");
  } while (!done);
}

__device__ __forceinline__ void barrier_expect(uint32_t barrier, int bytes) {
  asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(barrier), "r"(bytes)
               : "memory");
}

__device__ __forceinline__ void barrier_arrive_in_block(int rank, uint32_t barrier) {
  asm volatile(
      "{ .reg .b32 other;\n"
      "mapa.shared::cluster.u32 other, %0, %1;\n"
      "mbarrier.arrive.shared::cluster.b64 _, [other]; }" ::"r"(barrier),
      "r"(rank)
      : "memory");
}

__device__ __forceinline__ void bulk_copy(uint32_t to, const char* from, int bytes,
                                          uint32_t barrier) {
  asm volatile(
      "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes"
      " [%0], [%1], %2, [%3];" ::"r"(to),
      "l"(from), "r"(bytes), "r"(barrier)
      : "memory");
}

// Into both blocks of a cluster of two.
__device__ __forceinline__ void bulk_copy_to_pair(uint32_t to, const char* from, int bytes,
                                                  uint32_t barrier) {
  asm volatile(
      "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster"
      " [%0], [%1], %2, [%3], %4;" ::"r"(to),
      "l"(from), "r"(bytes), "r"(barrier), "h"(uint16_t{0b11})
      : "memory");
}

// A thread's share of a warpgroup's 64 x 128 results. Of each eight columns it has two neighbours,
// in one row and then in the row eight below.
using Fragment = float[64];

// These keep the compiler from moving work on their registers past this point.
__device__ __forceinline__ void pin(int& value) { asm volatile("" : "+r"(value)); }

__device__ __forceinline__ void pin(Fragment& fragment) {
#pragma unroll
  for (float& value : fragment) asm volatile("" : "+f"(value)::"memory");
}

// An f16 matrix in shared memory, as wgmma takes it: lines of 128 bytes, swizzled in eights.
struct SharedMatrix {
  uint32_t low_word;

  __device__ static SharedMatrix at(uint32_t address) {
    return {(address & 0x3ffff) >> 4 | 1 << 16};
  }
  __device__ SharedMatrix operator+(int bytes) const { return {low_word + bytes / 16}; }
  __device__ uint64_t descriptor() const { return uint64_t{0x40000040} << 32 | low_word; }
};

__device__ __forceinline__ void wgmma_begin(Fragment& sum) {
  pin(sum);
  asm volatile("wgmma.fence.sync.aligned;" ::: "memory");
}

#define EIGHT_FROM(i)                                                                   \
  "+f"(sum[i]), "+f"(sum[i + 1]), "+f"(sum[i + 2]), "+f"(sum[i + 3]), "+f"(sum[i + 4]), \
      "+f"(sum[i + 5]), "+f"(sum[i + 6]), "+f"(sum[i + 7])

// Starts on 16 terms of a b, which are added to `sum` or replace it.
__device__ __forceinline__ void wgmma(Fragment& sum, SharedMatrix a, SharedMatrix b,
                                      bool add = true) {
  asm volatile(
      "{ .reg .pred p;\n"
      "setp.ne.b32 p, %66, 0;\n"
      "wgmma.mma_async.sync.aligned.m64n128k16.f32.f16.f16 {"
      "%0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10, %11, %12, %13, %14, %15, "
      "%16, %17, %18, %19, %20, %21, %22, %23, %24, %25, %26, %27, %28, %29, %30, %31, "
      "%32, %33, %34, %35, %36, %37, %38, %39, %40, %41, %42, %43, %44, %45, %46, %47, "
      "%48, %49, %50, %51, %52, %53, %54, %55, %56, %57, %58, %59, %60, %61, %62, %63"
      "}, %64, %65, p, 1, 1, 0, 0; }"
      : EIGHT_FROM(0), EIGHT_FROM(8), EIGHT_FROM(16), EIGHT_FROM(24), EIGHT_FROM(32),
        EIGHT_FROM(40), EIGHT_FROM(48), EIGHT_FROM(56)
      : "l"(a.descriptor()), "l"(b.descriptor()), "r"(int{add})
      : "memory");
}

#undef EIGHT_FROM

__device__ __forceinline__ void wgmma_commit() {
  asm volatile("wgmma.commit_group.sync.aligned;" ::: "memory");
}

__device__ __forceinline__ void wgmma_wait(Fragment& sum) {
  asm volatile("wgmma.wait_group.sync.aligned 0;" ::: "memory");
  pin(sum);
}
