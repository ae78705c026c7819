#include <hone/for_each.h>

// Puts in order each pair of places that differ in the bits of `flip`.
static void exchange(real* values, int64_t n, int64_t flip) {
  hone::for_each(n, [=] HONE_ANYWHERE(int64_t low) {
    const int64_t high = low ^ flip;
    if (high < low || high >= n || values[low] <= values[high]) return;
    const real larger = values[low];
    values[low] = values[high];
    values[high] = larger;
  });
}

// A bitonic network, which is parallel and needs no second array. All its comparisons point the
// same way, so the places that are missing up to a power of two need not exist.
extern "C" void reference(const real* x, real* sorted, int64_t n) {
  hone::for_each(n, [=] HONE_ANYWHERE(int64_t i) { sorted[i] = x[i]; });
  for (int64_t half = 1; half < n; half *= 2) {
    exchange(sorted, n, 2 * half - 1);
    for (int64_t flip = half / 2; flip > 0; flip /= 2) exchange(sorted, n, flip);
  }
}
