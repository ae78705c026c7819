// A walk over the lines (rows or columns) of a sparse matrix. A group of lanes takes a line, and
// loads a typical one at once. What is left of a longer one falls to the whole warp.
#pragma once

#include <algorithm>

#include "launch.cuh"
#include "reductions.cuh"
#include "sparse_loads.cuh"

constexpr int kQuadsPerLane = 4;  // tune: 2, 3, 4
constexpr int kMostWalkers = 1024;

struct SlotRange {
  int begin;
  int end;
};

struct CompressedLines {
  static constexpr bool kPadded = false;

  const real* values;
  const int32_t* indices;
  int count;
  int slots;
  const int32_t* starts;

  __device__ SlotRange range(int line) const {
    return {__ldg(starts + line), __ldg(starts + line + 1)};
  }
};

// Negative indices fill each line up.
struct PaddedLines {
  static constexpr bool kPadded = true;

  const real* values;
  const int32_t* indices;
  int count;
  int slots;
  int width;

  __device__ SlotRange range(int line) const { return {line * width, (line + 1) * width}; }
};

struct WalkPlan {
  int lanes = 1;  // for each line
  int threads;
  int blocks;

  WalkPlan(int64_t lines, int64_t entries) {
    const int64_t places = multiprocessors();
    const int64_t typical = entries / lines * 9 / 8 + 8;  // with room for chance and alignment
    while (lanes < 32 &&
           (lanes * 4 * kQuadsPerLane < typical || 2 * lanes * lines <= places * kMostWalkers)) {
      lanes *= 2;
    }
    threads = std::clamp<int64_t>(divide_up(lines * lanes, places * 32) * 32, 128, kMostWalkers);
    blocks = std::min(divide_up(lines * lanes, threads), places);
  }
};

// One lane's share of the start of a range, in aligned quads.
template <typename Lines>
class LaneBatch {
 public:
  __device__ LaneBatch(const Lines& lines, SlotRange range, int lane, int lanes)
      : range_(range), first_((range.begin & ~3) + 4 * lane), step_(4 * lanes) {
#pragma unroll
    for (int q = 0; q < kQuadsPerLane; ++q) {
      if (const int slot = first_ + q * step_; slot < range.end) {
        indices_[q].load(lines.indices + slot);
        values_[q].load(lines.values + slot);
      }
    }
  }

  // Where the group's next batch would begin.
  __device__ int reach() const { return (range_.begin & ~3) + kQuadsPerLane * step_; }

  __device__ bool ends_in_padding() const {
    return Lines::kPadded && indices_[kQuadsPerLane - 1][3] < 0;
  }

  template <typename Visitor>
  __device__ void visit(const Visitor& visitor, float& state) const {
    const unsigned length = max(range_.end - range_.begin, 0);
#pragma unroll
    for (int q = 0; q < kQuadsPerLane; ++q) {
      const int slot = first_ + q * step_;
      if (slot >= range_.end) break;
#pragma unroll
      for (int i = 0; i < 4; ++i) {
        const int index = indices_[q][i];
        const bool is_entry = unsigned(slot + i - range_.begin) < length;
        if (is_entry && (!Lines::kPadded || index >= 0)) {
          visitor.visit(index, float(values_[q][i]), state);
        }
      }
    }
  }

 private:
  SlotRange range_;
  int first_;
  int step_;
  Quad<int32_t> indices_[kQuadsPerLane] = {};
  Quad<real> values_[kQuadsPerLane] = {};
};

// The whole warp visits the range that lane `owner` holds.
template <typename Lines, typename Visitor>
__device__ __forceinline__ void walk_rest(const Lines& lines, SlotRange held, int owner,
                                          const Visitor& visitor, float& state) {
  const int lane = threadIdx.x % 32;
  SlotRange rest{__shfl_sync(~0u, held.begin, owner), __shfl_sync(~0u, held.end, owner)};
  float rest_state = Visitor::kSums ? 0 : __shfl_sync(~0u, state, owner);
  while (rest.begin < rest.end) {
    const LaneBatch batch(lines, rest, lane, 32);
    batch.visit(visitor, rest_state);
    if (__any_sync(~0u, batch.ends_in_padding())) break;
    rest.begin = batch.reach();
  }
  if constexpr (Visitor::kSums) {
    rest_state = reduce_lanes(rest_state, Add{});
    if (lane == owner) state += rest_state;
  }
}

// Calls visitor.visit(index, value, state) for each entry. With Visitor::kSums the state is a
// partial sum, and each line's total goes to visitor.finish(line, sum). Otherwise it is
// visitor.factor(line). Every thread calls visitor.wait() once, while its first loads are in
// flight.
template <typename Lines, typename Visitor>
__device__ __forceinline__ void walk_lines(const Lines& lines, int lanes, const Visitor& visitor) {
  const int lane = threadIdx.x & (lanes - 1);
  const int stride = gridDim.x * blockDim.x / lanes;
  const int in_quads = lines.slots & ~3;
  const auto range_of = [&](int line) {
    return line < lines.count ? lines.range(line) : SlotRange{0, 0};
  };
  int line = (blockIdx.x * blockDim.x + threadIdx.x) / lanes;
  SlotRange next = range_of(line);
  bool has_waited = false;
  do {
    const SlotRange range = next;
    const int end = min(range.end, in_quads);
    const LaneBatch batch(lines, {range.begin, end}, lane, lanes);
    next = range_of(line + stride);
    if constexpr (!Lines::kPadded) {
#pragma unroll 1
      for (int slot = batch.reach() + 32 * lane; slot < end; slot += 32 * lanes) {
        prefetch_into_l2(lines.indices + slot);
        prefetch_into_l2(lines.values + slot);
      }
    }
    float state = 0;
    if constexpr (!Visitor::kSums) state = visitor.factor(min(line, lines.count - 1));
    if (!has_waited) visitor.wait();
    has_waited = true;

    batch.visit(visitor, state);
    const bool goes_on = lane == lanes - 1 && batch.reach() < end && !batch.ends_in_padding();
    for (unsigned owners = __ballot_sync(~0u, goes_on); owners != 0; owners &= owners - 1) {
      walk_rest(lines, {batch.reach(), end}, __ffs(owners) - 1, visitor, state);
    }
    // The arrays may end in less than a quad.
#pragma unroll 1
    for (int slot = max(range.begin, in_quads) + lane; slot < range.end; slot += lanes) {
      const int index = lines.indices[slot];
      if (index >= 0) visitor.visit(index, float(lines.values[slot]), state);
    }

    if constexpr (Visitor::kSums) {
      for (int step = lanes / 2; step > 0; step /= 2) state += __shfl_xor_sync(~0u, state, step);
      if (lane == 0 && line < lines.count) visitor.finish(line, state);
    }
    line += stride;
  } while (__any_sync(~0u, line < lines.count));
}
