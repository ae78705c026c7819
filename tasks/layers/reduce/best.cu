// Model-written. A team of threads issues all of a row's loads at once, and adds them by shuffles.
#include "../../shared/rows.cuh"

struct Sum {
  template <typename Row>
  __device__ float operator()(const Row& row) const {
    const auto x = row.read();
    return row.sum([&](int i) { return x[i]; });
  }
};

extern "C" void run(const real* x, real* y, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  for_each_row(x, y, rows, cols, Sum{}, stream);
}
