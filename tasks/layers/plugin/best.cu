// Model-written. Short rows are copied to shared memory in whole lines, and a thread takes each.
#include "../../shared/rows.cuh"

struct Length {
  template <typename Row>
  __device__ float operator()(const Row& row) const {
    const auto x = row.read();
    return sqrtf(row.sum([&](int i) { return x[i] * x[i]; }));
  }
};

extern "C" void run(const real* x, real* y, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  for_each_row(x, y, rows, cols, Length{}, stream);
}
