// Writes one element too many: into the alignment's slack or, where there is none, the guard page.
// verdict: wrong crash
// reason: past the end
#include "../transpose.h"

extern "C" void run(const real* a, real* b, int64_t rows, int64_t cols, void* /*workspace*/) {
  transpose(a, b, rows, cols);
  b[rows * cols] = 0;
}
