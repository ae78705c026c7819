// Model-written. One cooperative launch. The first block clears the flag, and the blocks arrive at
// a barrier across the grid before they read and wait at it afterwards, so the barrier hides behind
// the loads.
#include <cooperative_groups.h>

#include <algorithm>

#include "../../shared/launch.cuh"

constexpr int kThreads = 512;  // tune: 256, 512, 1024
constexpr int kDepth = 4;      // tune: 2, 4, 8

constexpr uint32_t kFourTrue = 0x01010101;

__global__ void __launch_bounds__(kThreads)
    find_false(const bool* __restrict__ conditions, int32_t* failed, uint32_t count) {
  const cooperative_groups::grid_group grid = cooperative_groups::this_grid();
  if (blockIdx.x == 0 && threadIdx.x == 0) *failed = 0;
  auto arrival = grid.barrier_arrive();

  const uint4* packs = reinterpret_cast<const uint4*>(conditions);
  const uint32_t whole = count / 16;
  uint32_t all = kFourTrue;
  for (uint32_t first = blockIdx.x * kThreads * kDepth + threadIdx.x; first < whole;
       first += gridDim.x * kThreads * kDepth) {
    uint4 loaded[kDepth];
    // Past the end it reads the last pack again, which spares a branch.
#pragma unroll
    for (int k = 0; k < kDepth; ++k)
      loaded[k] = __ldg(packs + min(first + k * kThreads, whole - 1));
#pragma unroll
    for (const uint4& pack : loaded) all &= pack.x & pack.y & pack.z & pack.w;
  }
  if (blockIdx.x == 0 && threadIdx.x < count % 16 && !conditions[16 * whole + threadIdx.x]) all = 0;

  const bool found = __syncthreads_or(all != kFourTrue);
  grid.barrier_wait(std::move(arrival));
  if (found && threadIdx.x == 0) *failed = 1;
}

extern "C" void run(const bool* conditions, int32_t* failed, int64_t n, void*,
                    cudaStream_t stream) {
  int resident = 0;
  cudaOccupancyMaxActiveBlocksPerMultiprocessor(&resident, find_false, kThreads, 0);
  const int blocks =
      std::min<int64_t>(divide_up(n, 16 * kThreads * kDepth), resident * multiprocessors());
  uint32_t count = n;
  void* arguments[] = {&conditions, &failed, &count};
  cudaLaunchCooperativeKernel(find_false, blocks, kThreads, arguments, 0, stream);
}
