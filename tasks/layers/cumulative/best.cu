// Model-written. Short rows pass through shared memory in whole lines, and a thread takes each.
// A longer row is scanned by a team, one round of pieces at a time.
#include "../../shared/rows.cuh"

struct TeamSums {
  float before;  // of the earlier threads' values
  float total;
};

template <int kTeam>
__device__ __forceinline__ TeamSums scan_team(float value) {
  if constexpr (kTeam == 1) {
    return {0, value};
  } else if constexpr (kTeam <= 32) {
    const int lane = threadIdx.x % kTeam;
#pragma unroll
    for (int step = 1; step < kTeam; step *= 2) {
      const float earlier = __shfl_up_sync(~0u, value, step, kTeam);
      if (lane >= step) value += earlier;
    }
    const float before = __shfl_up_sync(~0u, value, 1, kTeam);
    return {lane == 0 ? 0 : before, __shfl_sync(~0u, value, kTeam - 1, kTeam)};
  } else {
    constexpr int kWarps = kTeam / 32;
    __shared__ float of_warp[kWarps];
    const int warp = threadIdx.x / 32;
    const TeamSums lanes = scan_team<32>(value);
    if (threadIdx.x % 32 == 0) of_warp[warp] = lanes.total;
    __syncthreads();
    const TeamSums warps = scan_team<kWarps>(of_warp[threadIdx.x % kWarps]);
    __syncthreads();
    return {__shfl_sync(~0u, warps.before, warp) + lanes.before, warps.total};
  }
}

struct PrefixSum {
  template <typename Row>
  __device__ void operator()(const Row& row) const {
    const auto x = row.read();
    float values[Row::kCount];
    float earlier_rounds = 0;
#pragma unroll
    for (int first = 0; first < Row::kCount; first += Row::kPieceWidth) {
      float own = 0;
#pragma unroll
      for (int i = 0; i < Row::kPieceWidth; ++i) values[first + i] = own += x[first + i];
      const TeamSums sums = scan_team<Row::kTeam>(own);
#pragma unroll
      for (int i = 0; i < Row::kPieceWidth; ++i) values[first + i] += earlier_rounds + sums.before;
      earlier_rounds += sums.total;
    }
    row.write(values);
  }
};

extern "C" void run(const real* x, real* y, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  for_each_row(x, y, rows, cols, PrefixSum{}, stream);
}
