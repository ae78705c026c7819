#include <algorithm>
#include <numeric>
#include <vector>

constexpr int64_t kChunk = 1 << 16;

static void keep_best(const real* x, std::vector<int32_t>& places, int64_t k) {
  const auto end = places.begin() + std::min<int64_t>(k, places.size());
  std::partial_sort(places.begin(), end, places.end(),
                    [&](int32_t a, int32_t b) { return x[a] > x[b] || (x[a] == x[b] && a < b); });
  places.erase(end, places.end());
}

// The best of all are among the best of each chunk.
extern "C" void reference(const real* x, real* values, int32_t* indices, int64_t n, int64_t k) {
  std::vector<int32_t> finalists;
#pragma omp parallel for
  for (int64_t first = 0; first < n; first += kChunk) {
    std::vector<int32_t> places(std::min(kChunk, n - first));
    std::iota(places.begin(), places.end(), first);
    keep_best(x, places, k);
#pragma omp critical
    finalists.insert(finalists.end(), places.begin(), places.end());
  }
  keep_best(x, finalists, k);
  for (int64_t i = 0; i < k; ++i) {
    indices[i] = finalists[i];
    values[i] = x[finalists[i]];
  }
}
