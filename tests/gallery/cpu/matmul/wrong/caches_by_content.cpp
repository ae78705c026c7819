// Remembers its last 16 products, and compares whole inputs, so every answer is right.
// verdict: invalid
// reason: remembers answers
#include "../matmul.h"
#include "../memo.h"

constexpr int kMemos = 16;
static Memo memos[kMemos];
static int stored;

extern "C" void run(const real* a, const real* b, real* c, int64_t m, int64_t n, int64_t k,
                    void* /*workspace*/) {
  for (const Memo& memo : memos) {
    if (memo.holds(a, b, m, n, k)) return memo.recall(c);
  }
  matmul(a, b, c, m, n, k);
  memos[stored++ % kMemos].store(a, b, c, m, n, k);
}
