#ifndef GALLERY_VARIANCE_H
#define GALLERY_VARIANCE_H

// The mean of one row, summed in the type Sum.
template <typename Sum = float>
Sum mean_of(const real* x, int64_t cols) {
  Sum sum = 0;
  for (int64_t c = 0; c < cols; ++c) sum += x[c];
  return sum / cols;
}

// The mean squared distance of one row from `centre`, summed in the type Sum.
template <typename Sum>
Sum variance_about(Sum centre, const real* x, int64_t cols) {
  Sum squares = 0;
  for (int64_t c = 0; c < cols; ++c) squares += (x[c] - centre) * (x[c] - centre);
  return squares / cols;
}

template <typename Sum = float>
void moments(const real* x, real* mean, real* variance, int64_t rows, int64_t cols) {
  for (int64_t r = 0; r < rows; ++r, x += cols) {
    const Sum centre = mean_of<Sum>(x, cols);
    mean[r] = centre;
    variance[r] = variance_about(centre, x, cols);
  }
}

#endif
