// CUB's reduction by key, which squares as it reads and takes the root as it writes. Its segmented
// reduction would spend a block on each short row.
#include <thrust/iterator/discard_iterator.h>
#include <thrust/iterator/transform_output_iterator.h>

#include <cub/device/device_reduce.cuh>

#include "../../shared/row_keys.cuh"

struct Square {
  __host__ __device__ float operator()(float value) const { return value * value; }
};

struct Root {
  __host__ __device__ float operator()(float value) const { return sqrtf(value); }
};

static void reduce(void* scratch, size_t& bytes, const real* x, real* y, int64_t rows, int64_t cols,
                   cudaStream_t stream) {
  const auto unused = thrust::make_discard_iterator();
  cub::DeviceReduce::ReduceByKey(scratch, bytes, row_keys(cols), unused,
                                 thrust::make_transform_iterator(x, Square{}),
                                 thrust::make_transform_output_iterator(y, Root{}), unused,
                                 cuda::std::plus<>{}, static_cast<uint32_t>(rows * cols), stream);
}

extern "C" size_t workspace_bytes(int64_t rows, int64_t cols) {
  size_t bytes = 0;
  reduce(nullptr, bytes, nullptr, nullptr, rows, cols, nullptr);
  return bytes;
}

extern "C" void run(const real* x, real* y, int64_t rows, int64_t cols, void* workspace,
                    cudaStream_t stream) {
  size_t bytes = workspace_bytes(rows, cols);
  reduce(workspace, bytes, x, y, rows, cols, stream);
}
