#ifndef GALLERY_TOP_K_H
#define GALLERY_TOP_K_H

// Inserts each column into a sorted list, ahead of those whose values it `beats`.
template <typename Beats>
void top_k_with(const real* x, int32_t* top, int64_t rows, int64_t cols, int64_t k, Beats beats) {
  for (int64_t r = 0; r < rows; ++r, x += cols, top += k) {
    for (int32_t c = 0; c < cols; ++c) {
      int64_t place = c < k ? c : k;
      for (; place > 0 && beats(x[c], x[top[place - 1]]); --place) {
        if (place < k) top[place] = top[place - 1];
      }
      if (place < k) top[place] = c;
    }
  }
}

inline void top_k(const real* x, int32_t* top, int64_t rows, int64_t cols, int64_t k) {
  top_k_with(x, top, rows, cols, k, [](real value, real other) { return value > other; });
}

#endif
