// Model-written. One launch scans the counts while it streams x. Each zero writes one pair of the
// padding, from the back, so nothing waits for the final count and every element is written once.
#include "../../shared/streaming_scan.cuh"

constexpr int kBlockThreads = 512;  // tune: 256, 512, 1024
constexpr int kThreadPacks = 2;     // tune: 1, 2, 3, 4

struct ListNonzeros {
  using Sum = int;
  static constexpr int kThreads = kBlockThreads;
  static constexpr int kPacks = kThreadPacks;
  static constexpr int kSpan = 32 * kPacks * kWidth;  // a warp's elements

  int32_t* count;
  int32_t* coordinates;
  int n;
  unsigned cols;

  __device__ static int weigh(float value) { return value != 0; }

  // The warp writes places [begin, end), each store within one line of the first row.
  template <typename PairAt>
  __device__ __forceinline__ void write(int begin, int end, PairAt pair_at) const {
    for (int place = (begin & ~31) + threadIdx.x % 32; place < end; place += 32) {
      if (place < begin) continue;
      const int2 pair = pair_at(place - begin);
      coordinates[place] = pair.x;
      coordinates[n + place] = pair.y;
    }
  }

  __device__ __forceinline__ void finish(Pack<real> (&packs)[kPacks], int first, int before) const {
    __shared__ uint16_t lists[kThreads / 32][kSpan];
    if (first >= n) return;
    uint16_t* list = lists[threadIdx.x / 32];
    const int lane = threadIdx.x % 32;
    int found = 0;
#pragma unroll
    for (int p = 0; p < kPacks; ++p) {
      const LaneSums<int> lanes = sum_lanes(weigh_pack<ListNonzeros>(packs[p]));
      int next = found + lanes.before;
      found += lanes.all;
#pragma unroll
      for (int i = 0; i < kWidth; ++i) {
        if (packs[p][i] != 0) list[next++] = (32 * p + lane) * kWidth + i;
      }
    }
    __syncwarp();
    write(before, before + found, [&](int k) {
      const unsigned i = first + list[k];
      return make_int2(i / cols, i % cols);
    });
    const int zeros = min(n - first, int{kSpan}) - found;
    const int padding_end = n - (first - before);
    write(padding_end - zeros, padding_end, [](int) { return make_int2(-1, -1); });
    if (lane == 0 && first + kSpan >= n) *count = before + found;
  }
};

extern "C" size_t workspace_bytes(int64_t rows, int64_t cols) {
  return scan_bytes<ListNonzeros>(rows * cols);
}

extern "C" void run(const real* x, int32_t* count, int32_t* coordinates, int64_t rows, int64_t cols,
                    void* workspace, cudaStream_t stream) {
  const int n = rows * cols;
  streaming_scan(x, n, workspace, stream,
                 ListNonzeros{count, coordinates, n, static_cast<unsigned>(cols)});
}
