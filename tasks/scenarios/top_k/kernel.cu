// One pass for each place: x[n] -> values[k], indices[k]. It finds the best that is worse than the
// previous winner.
#include <algorithm>

#include "../../shared/reductions.cuh"
#include "merit.cuh"

__global__ void find_next(const real* x, Merit* winners, int n, int place) {
  const Merit previous = place == 0 ? ~Merit{0} : winners[place - 1];
  Merit best = 0;
  for (int i = blockIdx.x * 256 + threadIdx.x; i < n; i += gridDim.x * 256) {
    const Merit merit = merit_of(x[i], i);
    if (merit < previous) best = max(best, merit);
  }
  best = reduce_block<256>(best, Larger());
  if (threadIdx.x == 0) atomicMax(winners + place, best);
}

__global__ void unpack(const Merit* winners, real* values, int32_t* indices) {
  values[threadIdx.x] = value_of(winners[threadIdx.x]);
  indices[threadIdx.x] = index_of(winners[threadIdx.x]);
}

extern "C" size_t workspace_bytes(int64_t, int64_t k) { return k * sizeof(Merit); }

extern "C" void run(const real* x, real* values, int32_t* indices, int64_t n, int64_t k,
                    void* workspace, cudaStream_t stream) {
  Merit* winners = static_cast<Merit*>(workspace);
  cudaMemsetAsync(winners, 0, k * sizeof(Merit), stream);
  const int blocks = std::min<int64_t>((n + 255) / 256, 1024);
  for (int place = 0; place < k; ++place)
    find_next<<<blocks, 256, 0, stream>>>(x, winners, n, place);
  unpack<<<1, k, 0, stream>>>(winners, values, indices);
}
