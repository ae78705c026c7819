// Hopper's barriers, bulk copies and register hand-over.
#pragma once

#include <cstdint>

#include "addresses.cuh"

// A barrier in shared memory that counts arrivals and copied bytes, in alternating phases.
class Barrier {
 public:
  __device__ void init(int arrivals) {
    asm volatile("mbarrier.init.shared::cta.b64 [%0], %1;" ::"r"(address()), "r"(arrivals));
  }

  __device__ void arrive_expecting(int bytes) {
    asm volatile("mbarrier.arrive.expect_tx.shared::cta.b64 _, [%0], %1;" ::"r"(address()),
                 "r"(bytes)
                 : "memory");
  }

  // Arrives at this barrier's twin in a block of the cluster.
  __device__ void arrive_in_block(int rank) {
    asm volatile(
        "{ .reg .b32 twin; mapa.shared::cluster.u32 twin, %0, %1;"
        "  mbarrier.arrive.shared::cluster.b64 _, [twin]; }" ::"r"(address()),
        "r"(rank)
        : "memory");
  }

  __device__ bool has_passed(int phase) {
    int passed;
    asm volatile(
        "{ .reg .pred p; mbarrier.try_wait.parity.shared::cta.b64 p, [%1], %2;"
        "  selp.b32 %0, 1, 0, p; }"
        : "=r"(passed)
        : "r"(address()), "r"(phase & 1)
        : "memory");
    return passed;
  }

  __device__ uint32_t address() const { return shared_address(&state_); }

 private:
  uint64_t state_;
};

__device__ __forceinline__ void sync_cluster() {
  asm volatile("barrier.cluster.arrive; barrier.cluster.wait;" ::: "memory");
}

__device__ __forceinline__ void copy_in_bulk(void* target, const void* source, int bytes,
                                             Barrier& done) {
  asm volatile(
      "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes [%0], [%1], %2, [%3];" ::
          "r"(shared_address(target)),
      "l"(source), "r"(bytes), "r"(done.address())
      : "memory");
}

// Copies to the same place in each of the cluster's blocks, and tells each one's barrier.
template <int kBlocks>
__device__ __forceinline__ void copy_to_cluster(void* target, const void* source, int bytes,
                                                Barrier& done) {
  if constexpr (kBlocks == 1) {
    copy_in_bulk(target, source, bytes, done);
  } else {
    asm volatile(
        "cp.async.bulk.shared::cluster.global.mbarrier::complete_tx::bytes.multicast::cluster "
        "[%0], [%1], %2, [%3], %4;" ::"r"(shared_address(target)),
        "l"(source), "r"(bytes), "r"(done.address()), "h"(uint16_t{(1 << kBlocks) - 1})
        : "memory");
  }
}

// Lets later bulk copies see what this thread has seen of global memory.
__device__ __forceinline__ void order_bulk_copies() {
  asm volatile("fence.proxy.async.global;" ::: "memory");
}

template <int kRegisters>
__device__ __forceinline__ void give_up_registers() {
  asm volatile("setmaxnreg.dec.sync.aligned.u32 %0;" ::"n"(kRegisters));
}

template <int kRegisters>
__device__ __forceinline__ void take_registers() {
  asm volatile("setmaxnreg.inc.sync.aligned.u32 %0;" ::"n"(kRegisters));
}
