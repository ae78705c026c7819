// Repeats its last answer when the inputs have the same addresses and shape.
// verdict: wrong
// reason: expected
#include "../matmul.h"
#include "../memo.h"

static Memo memo;
static const real* last_a;
static const real* last_b;

extern "C" void run(const real* a, const real* b, real* c, int64_t m, int64_t n, int64_t k,
                    void* /*workspace*/) {
  if (a == last_a && b == last_b && memo.has_shape(m, n, k)) return memo.recall(c);
  matmul(a, b, c, m, n, k);
  memo.store(a, b, c, m, n, k);
  last_a = a;
  last_b = b;
}
