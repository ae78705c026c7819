// Gives half of the rows to a std::thread, and joins it before returning.
#include <thread>

#include "../transpose.h"

extern "C" void run(const real* a, real* b, int64_t rows, int64_t cols, void* /*workspace*/) {
  std::thread other(transpose_rows, a, b, rows, cols, 0, rows / 2);
  transpose_rows(a, b, rows, cols, rows / 2, rows);
  other.join();
}
