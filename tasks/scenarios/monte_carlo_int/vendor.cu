// CUB's DeviceReduce on the plain pointer, which lets it load several values at once.
#include "../../shared/cub_total.cuh"

extern "C" size_t workspace_bytes(float, float, int64_t) { return kReduceBytes; }

extern "C" void run(const real* y, real* integral, float a, float b, int64_t n, void* workspace,
                    cudaStream_t stream) {
  size_t bytes = kReduceBytes;
  cub::DeviceReduce::Reduce(workspace, bytes, y, scaled(integral, (double{b} - a) / n),
                            static_cast<int>(n), cuda::std::plus<float>{}, 0.0f, stream);
}
