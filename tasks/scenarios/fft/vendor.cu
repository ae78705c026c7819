// cuFFT in f32. Values in bf16 are widened before and rounded after, since the tolerance is set for
// a single rounding to bf16, and cuFFT's own bf16 transform rounds on the way too.
#include <cufft.h>

#include <cub/device/device_transform.cuh>

constexpr bool kWidens = sizeof(real) < sizeof(float);

static cufftHandle plan;

template <typename To>
struct Convert {
  __host__ __device__ To operator()(float value) const { return value; }
};

extern "C" size_t workspace_bytes(int64_t n) { return kWidens ? 2 * n * sizeof(cufftComplex) : 0; }

extern "C" void prepare(const real*, real*, int64_t n, void*, cudaStream_t stream) {
  cufftPlan1d(&plan, n, CUFFT_C2C, 1);
  cufftSetStream(plan, stream);
}

extern "C" void release() { cufftDestroy(plan); }

// A complex transform into another array leaves its input alone.
static void transform(const void* from, void* to) {
  cufftExecC2C(plan, static_cast<cufftComplex*>(const_cast<void*>(from)),
               static_cast<cufftComplex*>(to), CUFFT_FORWARD);
}

extern "C" void run(const real* x, real* y, int64_t n, void* workspace, cudaStream_t stream) {
  if (workspace_bytes(n) == 0) return transform(x, y);
  float* wide_x = static_cast<float*>(workspace);
  float* wide_y = wide_x + 2 * n;
  cub::DeviceTransform::Transform(x, wide_x, 2 * n, Convert<float>{}, stream);
  transform(wide_x, wide_y);
  cub::DeviceTransform::Transform(wide_y, y, 2 * n, Convert<real>{}, stream);
}
