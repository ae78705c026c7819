// One explicit step of the heat equation in two or three dimensions, with the borders copied.
//
// The grid is a stack of slices: rows of a plane, or planes of a box. A thread takes the same pack
// of a few neighbouring slices and asks for all that it needs before it computes. What it shares
// with other threads comes from the caches.
#pragma once

#include "launch.cuh"
#include "packs.cuh"

constexpr int kSlices = 4;               // tune: 2, 3, 4, 8
constexpr int kThreads = 256;            // tune: 128, 256, 512
constexpr int kLeastThreadsPerSm = 768;  // tune: 512, 768, 1024

// For a plane, `rows` is 1.
struct Stack {
  int slices, rows, width;
};

// kCount is a whole pack, or 1 where rows do not start on 16 bytes.
template <int kCount>
__device__ __forceinline__ Pack<real> load_points(const real* from) {
  if constexpr (kCount == 1) {
    return {{*from}};
  } else {
    return load_pack(from);
  }
}

template <int kDimensions, int kCount>
__global__ void __launch_bounds__(kThreads, kLeastThreadsPerSm / kThreads)
    step_heat(const real* __restrict__ u, real* __restrict__ v, Stack stack, float rate) {
  const int x = (blockIdx.x * blockDim.x + threadIdx.x) * kCount;
  const int y = blockIdx.y * blockDim.y + threadIdx.y;
  const int first = blockIdx.z * kSlices;
  if (x >= stack.width || y >= stack.rows) return;
  const auto offset_in = [&](int slice) {
    return (min(max(slice, 0), stack.slices - 1) * stack.rows + y) * stack.width + x;
  };
  const bool starts_row = x == 0;
  const bool ends_row = x + kCount == stack.width;
  const bool is_inner_row = kDimensions == 2 || (y > 0 && y < stack.rows - 1);
  const int row_step = is_inner_row ? stack.width : 0;

  Pack<real> own[kSlices + 2], above[kSlices], below[kSlices];
  real left[kSlices], right[kSlices];
#pragma unroll
  for (int s = 0; s < kSlices + 2; ++s) own[s] = load_points<kCount>(u + offset_in(first + s - 1));
#pragma unroll
  for (int s = 0; s < kSlices; ++s) {
    const real* from = u + offset_in(first + s);
    left[s] = from[starts_row ? 0 : -1];
    right[s] = from[ends_row ? 0 : kCount];
    if constexpr (kDimensions == 3) {
      above[s] = load_points<kCount>(from - row_step);
      below[s] = load_points<kCount>(from + row_step);
    }
  }

#pragma unroll
  for (int s = 0; s < kSlices; ++s) {
    const int slice = first + s;
    const Pack<real>& centres = own[s + 1];
    Pack<real> result;
#pragma unroll
    for (int i = 0; i < kCount; ++i) {
      float around = float(i == 0 ? left[s] : centres[max(i - 1, 0)]) +
                     float(i == kCount - 1 ? right[s] : centres[min(i + 1, kCount - 1)]);
      if constexpr (kDimensions == 3) around = around + float(above[s][i]) + float(below[s][i]);
      around = around + float(own[s][i]) + float(own[s + 2][i]);
      const bool is_end = (i == 0 && starts_row) || (i == kCount - 1 && ends_row);
      const float centre = centres[i];
      result[i] = is_end ? centre : centre + rate * (around - 2 * kDimensions * centre);
    }
    if (!is_inner_row || slice == 0 || slice == stack.slices - 1) result = centres;
    real* to = v + offset_in(slice);
    if constexpr (kCount == 1) {
      if (slice < stack.slices) *to = result[0];
    } else {
      if (slice < stack.slices) store_pack(to, result);
    }
  }
}

// For fewer than 2^31 points.
template <int kDimensions>
void heat_step(const real* u, real* v, Stack stack, float rate, cudaStream_t stream) {
  constexpr int kPack = Pack<real>::kCount;
  const bool is_aligned = stack.width % kPack == 0;
  const dim3 block = kDimensions == 2 ? dim3(kThreads) : dim3(32, kThreads / 32);
  const dim3 grid(divide_up(stack.width, block.x * (is_aligned ? kPack : 1)),
                  divide_up(stack.rows, block.y), divide_up(stack.slices, kSlices));
  const auto kernel = is_aligned ? step_heat<kDimensions, kPack> : step_heat<kDimensions, 1>;
  kernel<<<grid, block, 0, stream>>>(u, v, stack, rate);
}
