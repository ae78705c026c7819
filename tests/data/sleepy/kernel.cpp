#include <unistd.h>

constexpr int kNap = 3000;

extern "C" void run(const real* x, real* y, int64_t n, void* /*workspace*/) {
  if (kNap > 0) usleep(kNap);
  for (int64_t i = 0; i < n; ++i) y[i] = x[n - 1 - i];
}
