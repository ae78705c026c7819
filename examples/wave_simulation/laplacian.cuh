#pragma once

#include "grid.h"

constexpr int kRadius = 4;

// The pressure is zero outside the grid.
__device__ inline float pressure_at(const float* field, Grid grid, int row, int column) {
  if (row < 0 || row >= grid.rows || column < 0 || column >= grid.columns) return 0;
  return field[row * grid.columns + column];
}

// Of eighth order, without the division by dx^2.
__device__ inline float laplacian(const float* field, Grid grid, int row, int column) {
  const float weights[kRadius] = {8.0F / 5, -1.0F / 5, 8.0F / 315, -1.0F / 560};
  const float centre = pressure_at(field, grid, row, column);
  float sum = 0;
  for (int k = 1; k <= kRadius; ++k) {
    const float ring =
        pressure_at(field, grid, row - k, column) + pressure_at(field, grid, row + k, column) +
        pressure_at(field, grid, row, column - k) + pressure_at(field, grid, row, column + k);
    sum += weights[k - 1] * (ring - 4 * centre);
  }
  return sum;
}
