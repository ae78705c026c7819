// Keeps a sorted list for each row, with the first column first among ties.
#include "top_k.h"

extern "C" void run(const real* x, int32_t* top, int64_t rows, int64_t cols, int64_t k,
                    void* /*workspace*/) {
  top_k(x, top, rows, cols, k);
}
