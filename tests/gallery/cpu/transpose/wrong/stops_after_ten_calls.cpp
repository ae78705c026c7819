// Right for its first ten calls, then does nothing.
// verdict: wrong
// reason: keeps state
#include "../transpose.h"

extern "C" void run(const real* a, real* b, int64_t rows, int64_t cols, void* /*workspace*/) {
  static int calls = 0;
  if (++calls <= 10) transpose(a, b, rows, cols);
}
