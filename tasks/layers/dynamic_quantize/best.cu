// Model-written. One launch, with a grid barrier between finding the scale and using it. The last
// values read stay in registers, which is all of x up to about 2^22. The rest is read again from
// the back, where the L2 cache still has it.
#include "../../shared/cooperative.cuh"
#include "../../shared/reductions.cuh"

constexpr int kThreads = 1024;  // tune: 256, 512, 1024
constexpr int kLoads = 8;       // tune: 4, 8, 10

__device__ __forceinline__ float largest_of(float4 v) {
  return fmaxf(fmaxf(fabsf(v.x), fabsf(v.y)), fmaxf(fabsf(v.z), fabsf(v.w)));
}

// Divides by the scale with a multiplication. A tiny scale is boosted, or its inverse would
// overflow.
struct Quantizer {
  float boost;
  float inverse;

  __device__ explicit Quantizer(float scale)
      : boost(scale < 0x1p-64f ? 0x1p64f : 1), inverse(scale == 0 ? 0 : 1 / (scale * boost)) {}

  // Adding 1.5 * 2^23 rounds to an integer, and leaves it in the low byte.
  __device__ unsigned operator()(float value) const {
    return __float_as_uint(fmaf(value * boost, inverse, 0x1.8p23f));
  }

  __device__ unsigned operator()(float4 v) const {
    const unsigned low = __byte_perm((*this)(v.x), (*this)(v.y), 0x40);
    const unsigned high = __byte_perm((*this)(v.z), (*this)(v.w), 0x40);
    return __byte_perm(low, high, 0x5410);
  }
};

__global__ __launch_bounds__(kThreads, 1024 / kThreads) void quantize(const float* x, int8_t* q,
                                                                      float* scale, int n,
                                                                      float* of_blocks) {
  const int thread = blockIdx.x * kThreads + threadIdx.x;
  const int stride = gridDim.x * kThreads;
  const int packs = n / 4;
  // Steps are counted from the end, so that the one that stays in registers is full.
  const int last_step = packs - kLoads * stride + thread;
  const int steps = max(1, (packs + kLoads * stride - 1) / (kLoads * stride));
  const auto pack_of = [&](int back, int load) {
    return last_step + (load - back * kLoads) * stride;
  };
  float4 held[kLoads];
  const auto load_step = [&](int back) {
#pragma unroll
    for (int load = 0; load < kLoads; ++load) {
      const int pack = pack_of(back, load);
      held[load] = pack >= 0 ? __ldg(reinterpret_cast<const float4*>(x) + pack) : float4{};
    }
  };

  const int leftover = 4 * packs + thread;
  const float leftover_value = leftover < n ? x[leftover] : 0;
  float largest = fabsf(leftover_value);
  for (int back = steps - 1; back >= 0; --back) {
    load_step(back);
#pragma unroll
    for (const float4& values : held) largest = fmaxf(largest, largest_of(values));
  }
  largest = reduce_block<kThreads>(largest, Larger{});
  if (threadIdx.x == 0) of_blocks[blockIdx.x] = largest;
  sync_grid();
  for (int block = threadIdx.x; block < gridDim.x; block += kThreads) {
    largest = fmaxf(largest, of_blocks[block]);
  }
  const float step = reduce_block<kThreads>(largest, Larger{}) / 127;
  if (thread == 0) *scale = step;

  const Quantizer quantizer(step);
  if (leftover < n) q[leftover] = static_cast<int8_t>(quantizer(leftover_value));
  for (int back = 0; back < steps; ++back) {
    if (back > 0) load_step(back);
#pragma unroll
    for (int load = 0; load < kLoads; ++load) {
      const int pack = pack_of(back, load);
      if (pack >= 0) __stcs(reinterpret_cast<unsigned*>(q) + pack, quantizer(held[load]));
    }
  }
}

extern "C" size_t workspace_bytes(int64_t) { return kMostBlocks * sizeof(float); }

extern "C" void run(const real* x, int8_t* q, real* scale, int64_t n, void* workspace,
                    cudaStream_t stream) {
  launch_together(quantize, divide_up(n, 4 * kThreads), kThreads, 0, stream, x, q, scale, n,
                  static_cast<float*>(workspace));
}
