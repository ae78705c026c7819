#include <cub/device/device_radix_sort.cuh>

extern "C" size_t workspace_bytes(int64_t n) {
  size_t bytes = 0;
  cub::DeviceRadixSort::SortKeys<real>(nullptr, bytes, nullptr, nullptr, static_cast<int>(n));
  return bytes;
}

extern "C" void run(const real* x, real* sorted, int64_t n, void* workspace, cudaStream_t stream) {
  size_t bytes = workspace_bytes(n);
  cub::DeviceRadixSort::SortKeys(workspace, bytes, x, sorted, static_cast<int>(n), 0,
                                 8 * sizeof(real), stream);
}
