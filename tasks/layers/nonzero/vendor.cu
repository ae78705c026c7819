// CUB's DevicePartition, in one pass: zeros become -1, and are sent to the back as the padding.
#include <thrust/iterator/counting_iterator.h>
#include <thrust/iterator/tabulate_output_iterator.h>
#include <thrust/iterator/transform_iterator.h>

#include <cub/device/device_partition.cuh>

struct IndexUnlessZero {
  const real* x;

  __host__ __device__ int operator()(int i) const { return x[i] != 0 ? i : -1; }
};

struct IsIndex {
  __host__ __device__ bool operator()(int i) const { return i >= 0; }
};

struct WriteCoordinates {
  int32_t* coordinates;
  int n;
  unsigned cols;

  __host__ __device__ void operator()(int64_t place, int i) const {
    coordinates[place] = i < 0 ? -1 : static_cast<int>(i / cols);
    coordinates[n + place] = i < 0 ? -1 : static_cast<int>(i % cols);
  }
};

// Without a workspace, it only says how large one must be.
static size_t list(const real* x, int32_t* count, int32_t* coordinates, int n, unsigned cols,
                   void* workspace, size_t bytes, cudaStream_t stream) {
  const auto from =
      thrust::make_transform_iterator(thrust::counting_iterator<int>(0), IndexUnlessZero{x});
  const auto to = thrust::make_tabulate_output_iterator(WriteCoordinates{coordinates, n, cols});
  cub::DevicePartition::If(workspace, bytes, from, to, count, n, IsIndex{}, stream);
  return bytes;
}

extern "C" size_t workspace_bytes(int64_t rows, int64_t cols) {
  return list(nullptr, nullptr, nullptr, rows * cols, cols, nullptr, 0, nullptr);
}

extern "C" void run(const real* x, int32_t* count, int32_t* coordinates, int64_t rows, int64_t cols,
                    void* workspace, cudaStream_t stream) {
  list(x, count, coordinates, rows * cols, cols, workspace, workspace_bytes(rows, cols), stream);
}
