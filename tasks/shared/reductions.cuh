// Reductions over a warp and over a block. Every thread takes part, and gets the result.
#pragma once

struct Add {
  template <typename T>
  __device__ T operator()(T a, T b) const {
    return a + b;
  }
};

struct Larger {
  template <typename T>
  __device__ T operator()(T a, T b) const {
    return max(a, b);
  }
};

// Over each group of kLanes neighbouring lanes, a power of two.
template <int kLanes = 32, typename T, typename Combine>
__device__ __forceinline__ T reduce_lanes(T value, Combine combine) {
#pragma unroll
  for (int step = kLanes / 2; step > 0; step /= 2) {
    value = combine(value, __shfl_xor_sync(~0u, value, step));
  }
  return value;
}

// For a one-dimensional block of kThreads, a power of two. It may be called again at once.
template <int kThreads, typename T, typename Combine>
__device__ __forceinline__ T reduce_block(T value, Combine combine) {
  constexpr int kWarps = kThreads / 32;
  __shared__ T of_warp[kWarps];
  value = reduce_lanes(value, combine);
  if (threadIdx.x % 32 == 0) of_warp[threadIdx.x / 32] = value;
  __syncthreads();
  value = of_warp[threadIdx.x % kWarps];
  __syncthreads();
  return reduce_lanes<kWarps>(value, combine);
}
