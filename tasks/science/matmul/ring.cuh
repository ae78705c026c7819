#pragma once

// A ring of units in shared memory, which one thread fills and the consumer warps drain. The two
// blocks of a cluster write into each other's rings, so a slot is empty once both have read it.

#include "hopper.cuh"
#include "scratch.cuh"

constexpr int kPair = 2;

class Ring {
 public:
  static constexpr int kSlots = 7;
  static constexpr int kAlignment = 1024;  // of the swizzle
  static constexpr int kSharedBytes = kAlignment + kSlots * (kUnitBytes + 2 * sizeof(uint64_t));

  __device__ explicit Ring(const void* shared)
      : base_((shared_address(shared) + kAlignment - 1) / kAlignment * kAlignment) {}

  // For one thread, before the cluster synchronises.
  __device__ void initialise(int consumer_warps) const {
    for (int slot = 0; slot < kSlots; ++slot) {
      barrier_init(full(slot), 1);
      barrier_init(empty(slot), kPair * consumer_warps);
    }
    publish_barriers();
  }

  __device__ void fill(const char* source) {
    const uint32_t slot = claim();
    bulk_copy(unit(slot), source, kUnitBytes, full(slot));
  }

  // For a unit that both blocks need. Each fetches one plane.
  __device__ void fill_together(const char* source, int rank) {
    const uint32_t slot = claim();
    const int offset = rank * kPlaneBytes;
    bulk_copy_to_pair(unit(slot) + offset, source + offset, kPlaneBytes, full(slot));
  }

  // Waits for the next unit, and returns its slot.
  __device__ uint32_t acquire() {
    barrier_wait(full(next_), phase_);
    return advance();
  }

  __device__ void release(uint32_t slot) const {
    const int lane = threadIdx.x % 32;
    if (lane < kPair) barrier_arrive_in_block(lane, empty(slot));
  }

  __device__ uint32_t unit(uint32_t slot) const { return base_ + slot * kUnitBytes; }

 private:
  __device__ uint32_t full(uint32_t slot) const { return unit(kSlots) + slot * sizeof(uint64_t); }
  __device__ uint32_t empty(uint32_t slot) const { return full(kSlots + slot); }

  __device__ uint32_t claim() {
    barrier_wait(empty(next_), phase_ ^ 1);
    barrier_expect(full(next_), kUnitBytes);
    return advance();
  }

  __device__ uint32_t advance() {
    const uint32_t slot = next_;
    if (++next_ == kSlots) {
      next_ = 0;
      phase_ ^= 1;
    }
    return slot;
  }

  uint32_t base_;
  uint32_t next_ = 0;
  uint32_t phase_ = 0;
};
