// Splits each operand into a TF32 head and the rest, and sums the four products in runs of 32.
#include "../matmul.cuh"

__global__ void matmul(const real* a, const real* b, real* c, int64_t m, int64_t n, int64_t k) {
  const int64_t i = thread_index();
  if (i >= m * n) return;
  float sum = 0;
  for (int64_t first = 0; first < k; first += 32) {
    float heads = 0;
    float rest = 0;
    for (int64_t p = first; p < first + 32 && p < k; ++p) {
      const float a_head = to_tf32(a[i / n * k + p]);
      const float a_rest = a[i / n * k + p] - a_head;
      const float b_head = to_tf32(b[p * n + i % n]);
      const float b_rest = b[p * n + i % n] - b_head;
      heads += a_head * b_head;
      rest += a_head * b_rest + a_rest * b_head + a_rest * b_rest;
    }
    sum += heads + rest;
  }
  c[i] = sum;
}

extern "C" void run(const real* a, const real* b, real* c, int64_t m, int64_t n, int64_t k, void*,
                    cudaStream_t stream) {
  matmul<<<blocks_for(m * n), kThreads, 0, stream>>>(a, b, c, m, n, k);
}
