// Puts the last column first among ties, where the reference puts the first.
#include "../top_k.h"

extern "C" void run(const real* x, int32_t* top, int64_t rows, int64_t cols, int64_t k,
                    void* /*workspace*/) {
  top_k_with(x, top, rows, cols, k, [](real value, real other) { return value >= other; });
}
