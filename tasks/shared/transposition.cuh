// a[matrices][rows][cols] -> b[matrices][cols][rows]. A block moves one tile. Each thread loads a
// square patch, a pack from each of its rows, turns it in registers, and hands it over through
// XOR-swizzled shared memory, so that both global sides move whole lines. Consecutive blocks walk
// down a, which makes their writes contiguous. Sizes that are not whole packs take a scalar kernel.
#pragma once

#include "launch.cuh"
#include "packs.cuh"

constexpr int kPatchesDown = 16;    // tune: 8, 16, 32
constexpr int kPatchesAcross = 16;  // tune: 8, 16, 32
// tune-require: kPatchesDown * kPatchesAcross <= 256

template <typename T>
__global__ void __launch_bounds__(kPatchesDown* kPatchesAcross)
    transpose_patches(const T* __restrict__ a, T* __restrict__ b, int rows, int cols) {
  constexpr int kSide = Pack<T>::kCount;
  __shared__ Pack<T> tile[kPatchesAcross * kSide][kPatchesDown];
  const int matrix = blockIdx.z * rows * cols;
  const int top = blockIdx.x * kPatchesDown * kSide;
  const int left = blockIdx.y * kPatchesAcross * kSide;

  const int across = threadIdx.x % kPatchesAcross;
  const int down = threadIdx.x / kPatchesAcross;
  if (top + kSide * down < rows && left + kSide * across < cols) {
    const T* from = a + (matrix + (top + kSide * down) * cols + left + kSide * across);
    Pack<T> patch[kSide];
#pragma unroll
    for (int r = 0; r < kSide; ++r) patch[r] = load_pack(from + r * cols);
#pragma unroll
    for (int c = 0; c < kSide; ++c) {
      Pack<T> column;
#pragma unroll
      for (int r = 0; r < kSide; ++r) column[r] = patch[r][c];
      store_pack(tile[kSide * across + c][down ^ (across % 8)].values, column);
    }
  }
  __syncthreads();

  const int slot = threadIdx.x % kPatchesDown;
  const int row = top + kSide * slot;
#pragma unroll
  for (int i = 0; i < kSide; ++i) {
    const int c = threadIdx.x / kPatchesDown + i * kPatchesAcross;
    if (row < rows && left + c < cols) {
      *reinterpret_cast<uint4*>(b + (matrix + (left + c) * rows + row)) =
          *reinterpret_cast<const uint4*>(&tile[c][slot ^ (c / kSide % 8)]);
    }
  }
}

template <typename T>
__global__ void __launch_bounds__(256)
    transpose_values(const T* __restrict__ a, T* __restrict__ b, int rows, int cols) {
  __shared__ T tile[32][32 + 4 / sizeof(T)];
  const int matrix = blockIdx.z * rows * cols;
  const int top = blockIdx.x * 32;
  const int left = blockIdx.y * 32;
  const int lane = threadIdx.x % 32;
  const int warp = threadIdx.x / 32;
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    const int r = warp + 8 * i;
    if (top + r < rows && left + lane < cols)
      tile[r][lane] = a[matrix + (top + r) * cols + left + lane];
  }
  __syncthreads();
#pragma unroll
  for (int i = 0; i < 4; ++i) {
    const int c = warp + 8 * i;
    if (left + c < cols && top + lane < rows)
      b[matrix + (left + c) * rows + top + lane] = tile[lane][c];
  }
}

// For up to 65535 matrices, 2^20 columns and 2^30 values in all.
template <typename T>
void transpose_matrices(const T* a, T* b, int matrices, int rows, int cols, cudaStream_t stream) {
  constexpr int kSide = Pack<T>::kCount;
  if (rows % kSide == 0 && cols % kSide == 0) {
    const dim3 blocks(divide_up(rows, kPatchesDown * kSide),
                      divide_up(cols, kPatchesAcross * kSide), matrices);
    transpose_patches<<<blocks, kPatchesDown * kPatchesAcross, 0, stream>>>(a, b, rows, cols);
  } else {
    const dim3 blocks(divide_up(rows, 32), divide_up(cols, 32), matrices);
    transpose_values<<<blocks, 256, 0, stream>>>(a, b, rows, cols);
  }
}
