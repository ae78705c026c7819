// For references: a layer norm, which centres each row on its mean, or an RMS norm, on zero.
#pragma once

#include "moments.h"

template <bool kSubtractsMean>
void normalise_rows(const real* x, const real* weight, const real* bias, real* y, int64_t rows,
                    int64_t cols) {
  hone::for_each(rows, [=] HONE_ANYWHERE(int64_t r) {
    const real* row = x + r * cols;
    const real centre = kSubtractsMean ? mean_of(row, cols, 1) : 0;
    const real spread = spread_about(centre, row, cols, 1);
    for (int64_t c = 0; c < cols; ++c) {
      y[r * cols + c] = (row[c] - centre) / spread * weight[c] + bias[c];
    }
  });
}
