// CUB's scan by key.
#include <cub/device/device_scan.cuh>

#include "../../shared/row_keys.cuh"

static void scan(void* scratch, size_t& bytes, const real* x, real* y, int64_t rows, int64_t cols,
                 cudaStream_t stream) {
  cub::DeviceScan::InclusiveSumByKey(scratch, bytes, row_keys(cols), x, y,
                                     static_cast<uint32_t>(rows * cols), cuda::std::equal_to<>{},
                                     stream);
}

extern "C" size_t workspace_bytes(int64_t rows, int64_t cols) {
  size_t bytes = 0;
  scan(nullptr, bytes, nullptr, nullptr, rows, cols, nullptr);
  return bytes;
}

extern "C" void run(const real* x, real* y, int64_t rows, int64_t cols, void* workspace,
                    cudaStream_t stream) {
  size_t bytes = workspace_bytes(rows, cols);
  scan(workspace, bytes, x, y, rows, cols, stream);
}
