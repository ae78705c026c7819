// Accepts any distinct columns that hold the same values as the reference's.
extern "C" const char* check(const real* x, const int32_t* top, int64_t rows, int64_t cols,
                             int64_t k, const int32_t* expected_top, double /*epsilon*/) {
  for (int64_t r = 0; r < rows; ++r, x += cols, top += k, expected_top += k) {
    for (int64_t place = 0; place < k; ++place) {
      if (top[place] < 0 || top[place] >= cols) return "A column is out of range.";
      if (x[top[place]] != x[expected_top[place]])
        return "A column's value is not the next largest.";
      for (int64_t i = 0; i < place; ++i) {
        if (top[i] == top[place]) return "A column appears twice in one row.";
      }
    }
  }
  return nullptr;
}
