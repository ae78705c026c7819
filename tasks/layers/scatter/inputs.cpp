#include <numeric>
#include <utility>
#include <vector>

// Makes each column's indices distinct, by a shuffle whose random draws are the indices as they
// came. Each kind of input thus keeps a pattern of its own.
extern "C" void inputs(real* /*x*/, int32_t* index, real* /*updates*/, int64_t batch,
                       int64_t channels, int64_t height, int64_t width, int64_t picks,
                       uint64_t /*seed*/, const char* /*kind*/) {
#pragma omp parallel for
  for (int64_t plane = 0; plane < batch * channels; ++plane) {
    std::vector<int32_t> rows(height);
    for (int64_t col = 0; col < width; ++col) {
      std::iota(rows.begin(), rows.end(), 0);
      for (int64_t pick = 0; pick < picks; ++pick) {
        int32_t& drawn = index[(plane * picks + pick) * width + col];
        std::swap(rows[pick], rows[pick + drawn * (height - pick) / height]);
        drawn = rows[pick];
      }
    }
  }
}
