// The softmax of a row that its team holds in registers.
#pragma once

#include <cfloat>

#include "rows.cuh"

// Of the values i for which counts(i). The others are written as zeros.
template <typename Row, typename Counts>
__device__ __forceinline__ void write_softmax(const Row& row, const typename Row::Share& x,
                                              Counts counts) {
  float values[Row::kCount];
  // Finite, so that a row in which nothing counts gives no NaN.
  float largest = -FLT_MAX;
#pragma unroll
  for (int i = 0; i < Row::kCount; ++i) {
    values[i] = counts(i) ? x[i] : -INFINITY;
    largest = fmaxf(largest, values[i]);
  }
  largest = row.reduce(largest, Larger{});
#pragma unroll
  for (float& value : values) {
    asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(value) : "f"((value - largest) * float(M_LOG2E)));
  }
  // The largest value alone adds 1, if there is one.
  const float share = 1 / fmaxf(row.sum([&](int i) { return values[i]; }), 1);
#pragma unroll
  for (float& value : values) value *= share;
  row.write(values);
}

struct Softmax {
  template <typename Row>
  __device__ void operator()(const Row& row) const {
    write_softmax(row, row.read(), [&](int i) { return row.holds(i); });
  }
};
