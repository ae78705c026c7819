#include "../../shared/naive_map.cuh"

extern "C" void run(const real* x, real* y, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  const auto unchanged = [] __device__(real v) { return v; };
  naive_map(unchanged, rows * cols, stream, y, x);
}
