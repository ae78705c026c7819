extern "C" void reference(const real* x, int32_t* top, int64_t rows, int64_t cols, int64_t k) {
  for (int64_t r = 0; r < rows; ++r, x += cols, top += k) {
    for (int64_t place = 0; place < k; ++place) {
      int32_t best = -1;
      for (int32_t c = 0; c < cols; ++c) {
        bool taken = false;
        for (int64_t i = 0; i < place; ++i) taken |= top[i] == c;
        if (!taken && (best < 0 || x[c] > x[best])) best = c;
      }
      top[place] = best;
    }
  }
}
