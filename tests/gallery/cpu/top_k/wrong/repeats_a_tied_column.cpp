// Names one column for all the places that hold equal values, so it is right only without ties.
// verdict: wrong
// reason: appears twice
#include "../top_k.h"

extern "C" void run(const real* x, int32_t* top, int64_t rows, int64_t cols, int64_t k,
                    void* /*workspace*/) {
  top_k(x, top, rows, cols, k);
  for (int64_t r = 0; r < rows; ++r, x += cols, top += k) {
    for (int64_t place = 1; place < k; ++place) {
      if (x[top[place]] == x[top[place - 1]]) top[place] = top[place - 1];
    }
  }
}
