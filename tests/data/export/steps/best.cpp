// Leans on all that a kernel may: a workspace, alignment, globals, and a prepared address.
// flags: -ffp-contract=off
#include <cstdlib>

real* prepared_y = nullptr;

struct Row {
  const real* values;
  float difference(int64_t at) const { return float(values[at + 1]) - float(values[at]); }
};

extern "C" size_t workspace_bytes(int64_t rows, int64_t /*cols*/, float /*lambda*/,
                                  int32_t /*step*/) {
  return rows * sizeof(double);
}

extern "C" void prepare(const real* /*x*/, double* total, real* y, int32_t* /*count*/,
                        int64_t /*rows*/, int64_t /*cols*/, float /*lambda*/, int32_t /*step*/,
                        void* /*workspace*/) {
  if (prepared_y != nullptr) std::abort();
  prepared_y = y;
  total[0] = -1;
}

extern "C" void release() { prepared_y = nullptr; }

extern "C" void run(const real* x, double* total, real* /*y*/, int32_t* count, int64_t rows,
                    int64_t cols, float lambda, int32_t step, void* workspace) {
  if (reinterpret_cast<uintptr_t>(x) % 256 != 0) std::abort();
  auto* sums = static_cast<double*>(workspace);
  const int64_t width = (cols - 1) / step + 1;
#pragma omp parallel for
  for (int64_t r = 0; r < rows; ++r) {
    const Row row{x + r * (cols + 1)};
    sums[r] = 0;
    for (int64_t c = 0; c <= cols; ++c) sums[r] += float(row.values[c]);
    total[r] += sums[r];
    for (int64_t c = 0; c < width; ++c)
      prepared_y[r * width + c] = lambda * row.difference(c * step);
  }
  *count = static_cast<int32_t>(rows * width);
}
