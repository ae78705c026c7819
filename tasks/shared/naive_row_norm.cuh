// A block takes a row, and passes over it once for each statistic and once for the result.
#pragma once

#include "reductions.cuh"

constexpr int kThreads = 256;

template <bool kSubtractsMean>
__global__ void normalise_row(const real* x, const real* weight, const real* bias, real* y,
                              int64_t cols) {
  x += blockIdx.x * cols;
  y += blockIdx.x * cols;
  float centre = 0;
  if (kSubtractsMean) {
    for (int64_t c = threadIdx.x; c < cols; c += kThreads) centre += float(x[c]);
    centre = reduce_block<kThreads>(centre, Add{}) / cols;
  }
  float squares = 0;
  for (int64_t c = threadIdx.x; c < cols; c += kThreads) {
    const float distance = float(x[c]) - centre;
    squares += distance * distance;
  }
  const float spread = sqrtf(reduce_block<kThreads>(squares, Add{}) / cols + 1e-5F);
  for (int64_t c = threadIdx.x; c < cols; c += kThreads) {
    y[c] = (float(x[c]) - centre) / spread * float(weight[c]) + float(bias[c]);
  }
}
