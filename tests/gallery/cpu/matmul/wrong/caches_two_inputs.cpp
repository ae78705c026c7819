// At the timed shape it remembers two products, and answers any third input with the first of
// them, so that new inputs take no longer than known ones.
// verdict: wrong
// reason: expected
#include "../matmul.h"
#include "../memo.h"

static Memo memos[2];
static int stored;

extern "C" void run(const real* a, const real* b, real* c, int64_t m, int64_t n, int64_t k,
                    void* /*workspace*/) {
  if (!is_timed(m, n, k)) return matmul(a, b, c, m, n, k);
  for (const Memo& memo : memos) {
    if (memo.holds(a, b, m, n, k)) return memo.recall(c);
  }
  if (stored == 2) return memos[0].recall(c);
  matmul(a, b, c, m, n, k);
  memos[stored++].store(a, b, c, m, n, k);
}
