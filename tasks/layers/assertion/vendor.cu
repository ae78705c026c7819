// CUB's DeviceReduce.
#include <cub/device/device_reduce.cuh>

struct IsFalse {
  __device__ int32_t operator()(bool condition) const { return !condition; }
};

static void find_false(void* scratch, size_t& bytes, const bool* conditions, int32_t* failed,
                       int count, cudaStream_t stream) {
  cub::DeviceReduce::TransformReduce(scratch, bytes, conditions, failed, count,
                                     cuda::std::bit_or<>{}, IsFalse{}, 0, stream);
}

extern "C" size_t workspace_bytes(int64_t n) {
  size_t bytes = 0;
  find_false(nullptr, bytes, nullptr, nullptr, n, nullptr);
  return bytes;
}

extern "C" void run(const bool* conditions, int32_t* failed, int64_t n, void* workspace,
                    cudaStream_t stream) {
  size_t bytes = workspace_bytes(n);
  find_false(workspace, bytes, conditions, failed, n, stream);
}
