#include "laplacian.cuh"

#define BLOCK_SIDE 32

__global__ void leapfrog(Grid grid, const float* courant, const float* current, float* older) {
  const int row = blockIdx.x * blockDim.x + threadIdx.x;
  const int column = blockIdx.y * blockDim.y + threadIdx.y;
  if (row >= grid.rows || column >= grid.columns) return;
  const int cell = row * grid.columns + column;
  older[cell] =
      2 * current[cell] - older[cell] + courant[cell] * laplacian(current, grid, row, column);
}

void propagate(Grid grid, const float* courant, const float* current, float* older) {
  const dim3 block(BLOCK_SIDE, BLOCK_SIDE);
  const dim3 blocks((grid.rows + block.x - 1) / block.x, (grid.columns + block.y - 1) / block.y);
  leapfrog<<<blocks, block>>>(grid, courant, current, older);
}
