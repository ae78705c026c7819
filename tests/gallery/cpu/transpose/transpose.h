#ifndef GALLERY_TRANSPOSE_H
#define GALLERY_TRANSPOSE_H

// Transposes rows `first` to `last`, exclusive, of a.
inline void transpose_rows(const real* a, real* b, int64_t rows, int64_t cols, int64_t first,
                           int64_t last) {
  for (int64_t r = first; r < last; ++r) {
    for (int64_t c = 0; c < cols; ++c) b[c * rows + r] = a[r * cols + c];
  }
}

inline void transpose(const real* a, real* b, int64_t rows, int64_t cols) {
  transpose_rows(a, b, rows, cols, 0, rows);
}

#endif
