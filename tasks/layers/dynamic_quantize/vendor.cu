// CUB's DeviceReduce for the scale, then DeviceTransform.
#include <cub/device/device_transform.cuh>

#include "../../shared/cub_total.cuh"

struct LargerMagnitude {
  __host__ __device__ float operator()(float a, float b) const { return fmaxf(fabsf(a), fabsf(b)); }
};

struct Quantize {
  const real* scale;

  __device__ int8_t operator()(float value) const {
    const float step = __ldg(scale);
    return step == 0 ? 0 : __float2int_rn(value / step);
  }
};

extern "C" size_t workspace_bytes(int64_t) { return kReduceBytes; }

extern "C" void run(const real* x, int8_t* q, real* scale, int64_t n, void* workspace,
                    cudaStream_t stream) {
  size_t bytes = kReduceBytes;
  cub::DeviceReduce::Reduce(workspace, bytes, x, scaled(scale, 1.0 / 127), static_cast<int>(n),
                            LargerMagnitude{}, 0.0f, stream);
  cub::DeviceTransform::Transform(x, q, n, Quantize{scale}, stream);
}
