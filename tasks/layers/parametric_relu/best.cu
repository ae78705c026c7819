// Model-written. One pass, 16 bytes at a time. The slopes come from the cache.
#include "../../shared/broadcast.cuh"
#include "../../shared/map.cuh"

extern "C" void run(const real* x, const real* slopes, real* y, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  const auto leak = [] __device__(real v, real slope) { return v > 0 ? v : slope * v; };
  map_arrays(leak, rows * cols, stream, y, x, Broadcast(slopes, cols, 1, rows * cols));
}
