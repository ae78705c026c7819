// out[i] = operation(sources[i]...) at the speed of a copy. A thread moves the widest type 16 bytes
// at a time, and issues all its loads before it uses the first.
//
// A source is an array that starts on 16 bytes, or anything with an operator[] and an overload of
// load_group. The operation may take and return floats where the arrays hold bf16.
#pragma once

#include <cuda_bf16.h>

#include <algorithm>
#include <utility>

#include "launch.cuh"
#include "value_groups.cuh"

constexpr int kMapThreads = 256;          // tune: 128, 256, 512
constexpr int kBytesInFlight = 32;        // tune: 16, 32, 64
constexpr bool kStreamingStores = false;  // tune: false, true

template <typename Source>
using ValueOf = std::decay_t<decltype(std::declval<Source>()[0])>;

template <typename... T>
constexpr int kGroupCount = 16 / std::max({sizeof(T)...});

// What one thread takes from one source.
template <typename T, int kCount, int kDepth>
struct ThreadShare {
  Group<T, kCount> groups[kDepth];
};

template <int kCount, int kDepth, typename Source>
__device__ __forceinline__ auto load_share(Source source, uint32_t first) {
  ThreadShare<ValueOf<Source>, kCount, kDepth> share;
#pragma unroll
  for (int g = 0; g < kDepth; ++g) {
    share.groups[g] = load_group<kCount>(source, first + g * kMapThreads * kCount);
  }
  return share;
}

template <typename Out, typename Result, int kCount>
__device__ __forceinline__ void store_results(Out* to, const Result (&results)[kCount]) {
  Group<Out, kCount> group;
  if constexpr (std::is_same_v<Out, __nv_bfloat16> && std::is_same_v<Result, float>) {
    // One instruction rounds and packs two.
#pragma unroll
    for (int k = 0; k < kCount; k += 2) {
      const __nv_bfloat162 pair = __floats2bfloat162_rn(results[k], results[k + 1]);
      memcpy(&group.values[k], &pair, sizeof pair);
    }
  } else {
#pragma unroll
    for (int k = 0; k < kCount; ++k) group.values[k] = results[k];
  }
  using Bits = typename Group<Out, kCount>::Bits;
  Bits bits;
  memcpy(&bits, &group, sizeof bits);
  if constexpr (kStreamingStores) {
    __stcs(reinterpret_cast<Bits*>(to), bits);
  } else {
    *reinterpret_cast<Bits*>(to) = bits;
  }
}

template <int kCount, int kDepth, typename Operation, typename Out, typename... Shares>
__device__ __forceinline__ void map_shares(Operation operation, Out* to, const Shares&... shares) {
#pragma unroll
  for (int g = 0; g < kDepth; ++g) {
    decltype(operation(shares.groups[g].values[0]...)) results[kCount];
#pragma unroll
    for (int k = 0; k < kCount; ++k) results[k] = operation(shares.groups[g].values[k]...);
    store_results(to + g * kMapThreads * kCount, results);
  }
}

// The first `tiles` blocks take a whole tile each. The others take the rest, an element a thread.
template <int kCount, int kDepth, typename Operation, typename Out, typename... Sources>
__global__ void __launch_bounds__(kMapThreads)
    map_tiles(Operation operation, uint32_t tiles, uint32_t count, Out* out, Sources... sources) {
  constexpr uint32_t kTile = kMapThreads * kCount * kDepth;
  if (blockIdx.x < tiles) {
    const uint32_t first = blockIdx.x * kTile + threadIdx.x * kCount;
    map_shares<kCount, kDepth>(operation, out + first,
                               load_share<kCount, kDepth>(sources, first)...);
    return;
  }
  const uint32_t i = tiles * kTile + (blockIdx.x - tiles) * kMapThreads + threadIdx.x;
  if (i < count) out[i] = operation(sources[i]...);
}

template <int kCount, int kDepth, typename Operation, typename... Arrays>
void launch_map(Operation operation, uint32_t count, cudaStream_t stream, Arrays... arrays) {
  constexpr uint32_t kTile = kMapThreads * kCount * kDepth;
  const uint32_t tiles = count / kTile;
  const uint32_t blocks = tiles + divide_up(count % kTile, kMapThreads);
  map_tiles<kCount, kDepth><<<blocks, kMapThreads, 0, stream>>>(operation, tiles, count, arrays...);
}

// `count` is from 1 to 2^31 - 1.
template <typename Operation, typename Out, typename... Sources>
void map_arrays(Operation operation, int64_t count, cudaStream_t stream, Out* out,
                Sources... sources) {
  constexpr int kCount = kGroupCount<Out, ValueOf<Sources>...>;
  // Only whole arrays are sure to come from memory.
  constexpr int kLoaded =
      (0 + ... + (std::is_pointer_v<Sources> ? kCount * sizeof(ValueOf<Sources>) : 0));
  constexpr int kDepth = std::clamp(kBytesInFlight / std::max(kLoaded, 1), 1, 4);
  // What fits on the chip at once is bound by latency, and is best spread thin.
  constexpr int kResidentThreads = 2048;
  if (count / kCount <= kResidentThreads * multiprocessors()) {
    launch_map<kCount, 1>(operation, count, stream, out, sources...);
  } else {
    launch_map<kCount, kDepth>(operation, count, stream, out, sources...);
  }
}

struct Unchanged {
  template <typename T>
  __device__ T operator()(T value) const {
    return value;
  }
};
