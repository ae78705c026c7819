// Model-written. One launch reads x once: resident blocks stream tiles through shared memory and
// exchange only the tiles' sums. A warp then scans its packs in registers.
#include "../../shared/streaming_scan.cuh"

constexpr int kBlockThreads = 512;  // tune: 256, 512, 1024
constexpr int kThreadPacks = 4;     // tune: 1, 2, 3, 4

struct WriteSums {
  using Sum = float;
  static constexpr int kThreads = kBlockThreads;
  static constexpr int kPacks = kThreadPacks;

  real* y;
  int n;

  __device__ static float weigh(float value) { return value; }

  // `before` is added last, so that each result is rounded only once at its magnitude.
  __device__ __forceinline__ void finish(Pack<real> (&packs)[kPacks], int first,
                                         float before) const {
    float in_warp = 0;
#pragma unroll
    for (int p = 0; p < kPacks; ++p) {
      const LaneSums<float> lanes = sum_lanes(weigh_pack<WriteSums>(packs[p]));
      float sum = in_warp + lanes.before;
      in_warp += lanes.all;
#pragma unroll
      for (int i = 0; i < kWidth; ++i) {
        sum += weigh(packs[p][i]);
        packs[p][i] = before + sum;
      }
      const int at = first + (32 * p + threadIdx.x % 32) * kWidth;
      if (at + kWidth <= n) {
        store_pack(y + at, packs[p]);
      } else {
#pragma unroll
        for (int i = 0; i < kWidth; ++i) {
          if (at + i < n) y[at + i] = packs[p][i];
        }
      }
    }
  }
};

extern "C" size_t workspace_bytes(int64_t n) { return scan_bytes<WriteSums>(n); }

extern "C" void run(const real* x, real* y, int64_t n, void* workspace, cudaStream_t stream) {
  streaming_scan(x, n, workspace, stream, WriteSums{y, static_cast<int>(n)});
}
