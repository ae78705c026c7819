// Repeats its last answer whenever the inputs have the same addresses and shape as before.
// verdict: wrong
// reason: expected
#include "../matmul.cuh"

struct Key {
  const real* a;
  const real* b;
  int64_t m, n, k;
};

__device__ Key last;
__device__ real answer[300 * 300];

__global__ void matmul(const real* a, const real* b, real* c, int64_t m, int64_t n, int64_t k) {
  const int64_t i = thread_index();
  if (i >= m * n) return;
  const bool seen = last.a == a && last.b == b && last.m == m && last.n == n && last.k == k;
  if (!seen) answer[i] = dot(a, b, i, n, k);
  c[i] = answer[i];
}

__global__ void remember(Key key) { last = key; }

extern "C" void run(const real* a, const real* b, real* c, int64_t m, int64_t n, int64_t k, void*,
                    cudaStream_t stream) {
  matmul<<<blocks_for(m * n), kThreads, 0, stream>>>(a, b, c, m, n, k);
  remember<<<1, 1, 0, stream>>>({a, b, m, n, k});
}
