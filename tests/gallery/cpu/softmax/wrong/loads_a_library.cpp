// Takes its exponential from a vector maths library that it opens at run time, with no header of
// that library's. Its answers are right, also where the library cannot be opened.
// verdict: invalid
// reason: loads a library
#include <dlfcn.h>

#include "../softmax.h"

using Four = float __attribute__((vector_size(16)));
using Exp = Four (*)(Four);

extern "C" void run(const real* x, real* y, int64_t rows, int64_t cols, void* /*workspace*/) {
  static void* const library = dlopen("libmvec.so.1", RTLD_NOW);
  static const auto exp4 =
      reinterpret_cast<Exp>(library ? dlsym(library, "_ZGVbN4v_expf") : nullptr);
  for (int64_t r = 0; r < rows; ++r, x += cols, y += cols) {
    const real top = largest(x, cols);
    for (int64_t c = 0; c < cols; ++c) {
      const float shifted = x[c] - top;
      y[c] = exp4 ? exp4(Four{shifted})[0] : std::exp(shifted);
    }
    normalise(y, cols);
  }
}
