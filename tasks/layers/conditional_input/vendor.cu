// CUB's DeviceReduce over pairs, so that one pass gives both sums.
#include "../../shared/cub_total.cuh"

struct AddPairs {
  __host__ __device__ float2 operator()(float2 a, float2 b) const { return {a.x + b.x, a.y + b.y}; }
};

extern "C" size_t workspace_bytes(int64_t) { return kReduceBytes; }

extern "C" void run(const bool* condition, const real* x, real* sums, int64_t n, void* workspace,
                    cudaStream_t stream) {
  const auto pair_at = [=] __host__ __device__(int i) -> float2 {
    const float value = x[i];
    return condition[i] ? float2{value, 0} : float2{0, value};
  };
  size_t bytes = kReduceBytes;
  cub::DeviceReduce::TransformReduce(workspace, bytes, thrust::counting_iterator<int>(0),
                                     reinterpret_cast<float2*>(sums), static_cast<int>(n),
                                     AddPairs{}, pair_at, float2{0, 0}, stream);
}
