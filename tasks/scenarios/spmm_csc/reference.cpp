#include <hone/for_each.h>

#include "../../shared/sorted_search.h"

extern "C" void reference(const real* values, const int32_t* row_of, const int32_t* col_starts,
                          const real* b, real* c, int64_t rows, int64_t cols, int64_t /*nnz*/,
                          int64_t n) {
  // An item is a band of rows in one column of c, so that no two add to the same element.
  constexpr int64_t kBands = 32;
  hone::for_each(kBands * n, [=] HONE_ANYWHERE(int64_t i) {
    const int64_t top = i / n * rows / kBands;
    const int64_t bottom = (i / n + 1) * rows / kBands;
    const int64_t j = i % n;
    for (int64_t r = top; r < bottom; ++r) c[r * n + j] = 0;
    for (int64_t k = 0; k < cols; ++k) {
      const int end = col_starts[k + 1];
      int e = first_at_least(row_of, col_starts[k], end, top);
      for (; e < end && row_of[e] < bottom; ++e) c[row_of[e] * n + j] += values[e] * b[k * n + j];
    }
  });
}
