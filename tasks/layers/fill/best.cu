// Model-written. Nothing but 16-byte stores, of values made from their positions.
#include "../../shared/map.cuh"

struct Positions {
  __device__ uint32_t operator[](uint32_t i) const { return i; }
};

template <int kCount>
__device__ Group<uint32_t, kCount> load_group(Positions, uint32_t first) {
  Group<uint32_t, kCount> group;
#pragma unroll
  for (int k = 0; k < kCount; ++k) group.values[k] = first + k;
  return group;
}

extern "C" void run(real* y, int64_t n, real alpha, real beta, void*, cudaStream_t stream) {
  const auto ramp = [=] __device__(uint32_t i) { return fmaf(i, beta, alpha); };
  map_arrays(ramp, n, stream, y, Positions{});
}
