#ifndef GALLERY_SOFTMAX_H
#define GALLERY_SOFTMAX_H

#include <cmath>

inline bool is_timed(int64_t rows, int64_t cols) { return rows == 10 && cols == 4096; }

inline real largest(const real* x, int64_t cols) {
  real top = x[0];
  for (int64_t c = 1; c < cols; ++c) top = x[c] > top ? x[c] : top;
  return top;
}

// Divides one row by its sum.
inline void normalise(real* y, int64_t cols) {
  real sum = 0;
  for (int64_t c = 0; c < cols; ++c) sum += y[c];
  for (int64_t c = 0; c < cols; ++c) y[c] /= sum;
}

// One row. Any `shift` gives the same answer until an exponential leaves the type's range.
inline void softmax_row(const real* x, real* y, int64_t cols, real shift) {
  for (int64_t c = 0; c < cols; ++c) y[c] = std::exp(x[c] - shift);
  normalise(y, cols);
}

inline void softmax(const real* x, real* y, int64_t rows, int64_t cols) {
  for (int64_t r = 0; r < rows; ++r, x += cols, y += cols)
    softmax_row(x, y, cols, largest(x, cols));
}

#endif
