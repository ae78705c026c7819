// Model-written. A head this wide does not fit a block's registers, so there are two products with
// a softmax between them. The tensor cores multiply each value as two parts, which keeps f32's
// accuracy.
#include <algorithm>

#include "../../shared/f32_product.cuh"
#include "weights.cuh"

constexpr int kTurnSide = 64;
constexpr int kTurnRowsAtOnce = 4;  // tune: 4, 8

// The split product takes its second operand as [width][keys].
__global__ void turn_keys(const float* __restrict__ k, float* __restrict__ turned, int keys,
                          int width) {
  __shared__ float square[kTurnSide][kTurnSide + 1];
  const int key = blockIdx.y * kTurnSide, term = blockIdx.x * kTurnSide, x = threadIdx.x;
#pragma unroll
  for (int i = 0; i < kTurnSide; i += kTurnRowsAtOnce) {
    const int y = i + threadIdx.y;
    square[y][x] = k[min(key + y, keys - 1) * width + min(term + x, width - 1)];
  }
  __syncthreads();
#pragma unroll
  for (int i = 0; i < kTurnSide; i += kTurnRowsAtOnce) {
    const int y = i + threadIdx.y;
    if (term + y < width && key + x < keys) turned[(term + y) * keys + key + x] = square[x][y];
  }
}

static int64_t padded(int64_t floats) { return (floats + 63) / 64 * 64; }

extern "C" size_t workspace_bytes(int64_t queries, int64_t keys, int64_t width) {
  return (padded(queries * keys) + padded(keys * width)) * sizeof(float) +
         std::max(f32_product_bytes(queries, keys, width), f32_product_bytes(queries, width, keys));
}

extern "C" void run(const real* q, const real* k, const real* v, real* out, int64_t queries,
                    int64_t keys, int64_t width, void* workspace, cudaStream_t stream) {
  float* scores = static_cast<float*>(workspace);
  float* turned = scores + padded(queries * keys);
  float* parts = turned + padded(keys * width);
  const dim3 squares(divide_up(int(width), kTurnSide), divide_up(int(keys), kTurnSide));
  turn_keys<<<squares, dim3(kTurnSide, kTurnRowsAtOnce), 0, stream>>>(k, turned, keys, width);
  launch_f32_product(q, turned, scores, queries, keys, width, parts, stream);
  launch_weighing(scores, scores, queries, keys, width, stream);
  launch_f32_product(scores, v, out, queries, width, keys, parts, stream);
}
