// CUB's transform, reading through a reverse iterator.
#include <thrust/iterator/reverse_iterator.h>

#include <cub/device/device_transform.cuh>
#include <cuda/std/functional>

extern "C" void run(const real* x, real* y, int64_t n, void*, cudaStream_t stream) {
  cub::DeviceTransform::Transform(thrust::make_reverse_iterator(x + n), y, n, cuda::std::identity{},
                                  stream);
}
