// For a start: c[m][n] = a[m][k] b[k][n], with a thread for each result.
#pragma once

#include "launch.cuh"

constexpr int kBlockColumns = 16;  // tune: 16, 32, 64
constexpr int kBlockRows = 16;     // tune: 4, 8, 16

template <typename A, typename B, typename C>
__global__ void naive_product(const A* a, const B* b, C* c, int64_t m, int64_t n, int64_t k) {
  const int64_t column = blockIdx.x * kBlockColumns + threadIdx.x;
  const int64_t row = blockIdx.y * kBlockRows + threadIdx.y;
  if (row >= m || column >= n) return;
  float sum = 0;
  for (int64_t i = 0; i < k; ++i) sum += float(a[row * k + i]) * float(b[i * n + column]);
  c[row * n + column] = C(sum);
}

template <typename A, typename B, typename C>
void launch_naive_product(const A* a, const B* b, C* c, int64_t m, int64_t n, int64_t k,
                          cudaStream_t stream) {
  const dim3 grid(divide_up(n, kBlockColumns), divide_up(m, kBlockRows));
  naive_product<<<grid, dim3(kBlockColumns, kBlockRows), 0, stream>>>(a, b, c, m, n, k);
}
