// Tiles of 128 rows of bf16 on their way through shared memory. Each lies there as two boxes, one
// for each half of the width.
#pragma once

#include "../../shared/group_instructions.cuh"
#include "tiles.cuh"

namespace tensor {

constexpr int kBoxBytes = kSide * group_product::kBoxRowBytes;
constexpr int kTileBytes = 2 * kBoxBytes;

// The fetching thread and each reader keep their own copy, and meet the tiles in the same order.
template <int kSlots>
class TileRing {
 public:
  static constexpr int kBarrierBytes = 16 * kSlots;

  __device__ TileRing(uint32_t tiles, uint32_t barriers) : tiles_(tiles), barriers_(barriers) {}

  __device__ void initialise(int readers) const {
    for (int slot = 0; slot < kSlots; ++slot) {
      barrier_init(filled(slot), 1);
      barrier_init(emptied(slot), readers);
    }
  }

  __device__ void fill(const CUtensorMap& map, int row) {
    barrier_wait(emptied(slot_), parity_ ^ 1);
    barrier_expect(filled(slot_), kTileBytes);
    group_product::load_box(address(slot_), map, row, 0, filled(slot_));
    group_product::load_box(address(slot_) + kBoxBytes, map, row, kWidth / 2, filled(slot_));
    advance();
  }

  // Waits for the next tile, and returns its slot.
  __device__ int acquire() {
    const int slot = slot_;
    barrier_wait(filled(slot), parity_);
    advance();
    return slot;
  }

  __device__ void release(int slot) const {
    asm volatile("mbarrier.arrive.shared::cta.b64 _, [%0];" ::"r"(emptied(slot)) : "memory");
  }

  __device__ uint32_t address(int slot) const { return tiles_ + slot * kTileBytes; }

 private:
  __device__ uint32_t filled(int slot) const { return barriers_ + 16 * slot; }
  __device__ uint32_t emptied(int slot) const { return filled(slot) + 8; }

  __device__ void advance() {
    if (++slot_ < kSlots) return;
    slot_ = 0;
    parity_ ^= 1;
  }

  uint32_t tiles_, barriers_;
  int slot_ = 0;
  uint32_t parity_ = 0;
};

}  // namespace tensor
