// A merge sort with one launch a level: x[n] -> sorted[n]. Each value finds its place by a binary
// search in the neighbouring run.
#include <utility>

__global__ void merge_runs(const real* from, real* to, int n, int run_length) {
  const int i = blockIdx.x * 256 + threadIdx.x;
  if (i >= n) return;
  const float value = from[i];
  const int own = i / run_length * run_length;
  const int other = own ^ run_length;
  int low = other;
  int high = min(other + run_length, n);
  while (low < high) {
    const int middle = (low + high) / 2;
    const float rival = from[middle];
    if (rival < value || (rival == value && other < own)) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  to[min(own, other) + (i - own) + (low - other)] = from[i];
}

extern "C" size_t workspace_bytes(int64_t n) { return n * sizeof(real); }

extern "C" void run(const real* x, real* sorted, int64_t n, void* workspace, cudaStream_t stream) {
  int levels = 1;
  while (1 << levels < n) ++levels;
  real* to = sorted;
  real* spare = static_cast<real*>(workspace);
  if (levels % 2 == 0) std::swap(to, spare);
  const real* from = x;
  for (int level = 0; level < levels; ++level) {
    merge_runs<<<(n + 255) / 256, 256, 0, stream>>>(from, to, n, 1 << level);
    from = to;
    std::swap(to, spare);
  }
}
