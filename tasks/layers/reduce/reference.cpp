#include "../../shared/sum_of_terms.h"

extern "C" void reference(const real* x, real* y, int64_t rows, int64_t cols) {
  hone::for_each(rows, [=] HONE_ANYWHERE(int64_t r) {
    y[r] = sum_of_terms(cols, [=](int64_t c) { return x[r * cols + c]; });
  });
}
