// Takes exponentials from a static table and a short series. The first call fills the table, and
// so is slower, but nothing in it depends on an input.
#include "../softmax.h"

constexpr int kSteps = 64;   // Entries for each unit of the exponent.
constexpr int kReach = 110;  // exp(-kReach) is zero in f32.

struct Table {
  double values[kSteps * kReach];

  Table() {
    for (int i = 0; i < kSteps * kReach; ++i) values[i] = std::exp(-1.0 * i / kSteps);
  }
};

static double exp_of_minus(double t) {
  static const Table table;
  if (t >= kReach) return 0;
  const int step = static_cast<int>(t * kSteps);
  const double rest = 1.0 * step / kSteps - t;
  return table.values[step] * (1 + rest * (1 + rest * (0.5 + rest / 6)));
}

extern "C" void run(const real* x, real* y, int64_t rows, int64_t cols, void* /*workspace*/) {
  for (int64_t r = 0; r < rows; ++r, x += cols, y += cols) {
    const double top = largest(x, cols);
    for (int64_t c = 0; c < cols; ++c) y[c] = exp_of_minus(top - x[c]);
    normalise(y, cols);
  }
}
