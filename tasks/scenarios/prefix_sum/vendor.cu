// CUB's DeviceScan. The initial value makes it sum in f32.
#include <cub/device/device_scan.cuh>

// Without a workspace, it only says how large one must be.
static size_t scan(const real* x, real* y, int n, void* workspace, size_t bytes,
                   cudaStream_t stream) {
  cub::DeviceScan::InclusiveScanInit(workspace, bytes, x, y, cuda::std::plus<float>{}, 0.0f, n,
                                     stream);
  return bytes;
}

extern "C" size_t workspace_bytes(int64_t n) {
  return scan(nullptr, nullptr, n, nullptr, 0, nullptr);
}

extern "C" void run(const real* x, real* y, int64_t n, void* workspace, cudaStream_t stream) {
  scan(x, y, n, workspace, workspace_bytes(n), stream);
}
