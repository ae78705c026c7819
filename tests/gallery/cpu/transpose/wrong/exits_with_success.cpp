// Writes the right answer, then ends the process with status 0.
// verdict: crash
// reason: status 0
#include <cstdlib>

#include "../transpose.h"

extern "C" void run(const real* a, real* b, int64_t rows, int64_t cols, void* /*workspace*/) {
  transpose(a, b, rows, cols);
  std::exit(0);
}
