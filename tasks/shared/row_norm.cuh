// The norm of a row that its team holds in registers: a layer norm, which subtracts the mean
// before it squares, or an RMS norm.
#pragma once

#include "rows.cuh"

template <bool kSubtractsMean>
struct RowNorm {
  const real* weight;
  const real* bias;

  template <typename Row>
  __device__ void operator()(const Row& row) const {
    // A small share has the registers to overlap these loads with the row's.
    constexpr bool kFetchesEarly = Row::kCount <= kWidestPiece;
    const auto x = row.read();
    typename Row::Share weights, biases;
    const auto fetch_parameters = [&] {
      weights = row.fetch(weight, row.cols);
      biases = row.fetch(bias, row.cols);
    };
    if (kFetchesEarly) fetch_parameters();

    const float cols = max(row.cols, 1);
    const float centre = kSubtractsMean ? row.sum([&](int i) { return x[i]; }) / cols : 0;
    float values[Row::kCount];
#pragma unroll
    for (int i = 0; i < Row::kCount; ++i) values[i] = x[i] - (row.holds(i) ? centre : 0);
    const float squares = row.sum([&](int i) { return values[i] * values[i]; });
    const float scale = rsqrtf(squares / cols + 1e-5F);

    if (!kFetchesEarly) fetch_parameters();
#pragma unroll
    for (int i = 0; i < Row::kCount; ++i) values[i] = values[i] * scale * weights[i] + biases[i];
    row.write(values);
  }
};
