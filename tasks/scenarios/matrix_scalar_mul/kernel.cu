#include "../../shared/naive_map.cuh"

extern "C" void run(const real* x, real* y, int64_t rows, int64_t cols, float factor, void*,
                    cudaStream_t stream) {
  const auto multiply = [=] __device__(float v) { return factor * v; };
  naive_map(multiply, rows * cols, stream, y, x);
}
