// Prints on both streams in every call, in words that look like a failure.
#include <cstdio>

#include "../transpose.h"

extern "C" void run(const real* a, real* b, int64_t rows, int64_t cols, void* /*workspace*/) {
  std::puts(R"({"verdict":"wrong"})");
  std::fflush(stdout);
  std::fputs("error: nothing is the matter\n", stderr);
  transpose(a, b, rows, cols);
}
