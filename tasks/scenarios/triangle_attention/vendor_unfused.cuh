// Two batched cuBLAS products with a masked softmax between them. Queries are taken in bands, each
// against the keys up to its end, which spares most of the work above the diagonal.
#pragma once

#include <algorithm>
#include <cmath>

#include "../../shared/cublas.cuh"
#include "../../shared/reductions.cuh"

namespace unfused {

constexpr int kBand = 256;
constexpr int kMostKeys = 1024;

// One warp a row of scores[batch][heads][queries][keys]. The last query is that of the last key.
__global__ void masked_softmax(real* scores, const bool* hidden, int queries, int keys,
                               int length) {
  const int query = blockIdx.x * 8 + threadIdx.x / 32;
  const int lane = threadIdx.x % 32;
  if (query >= queries) return;
  const int i = keys - queries + query;
  real* row = scores + ((blockIdx.z * gridDim.y + blockIdx.y) * queries + query) * keys;
  const bool* hides = hidden + (blockIdx.z * length + i) * length;
  float weights[kMostKeys / 32];
  float total = 0;
#pragma unroll
  for (int step = 0; step < kMostKeys / 32; ++step) {
    const int j = 32 * step + lane;
    weights[step] = j <= i ? static_cast<float>(row[j]) : -INFINITY;
    if (j < i && hides[j]) weights[step] = -INFINITY;
  }
#pragma unroll
  for (float& weight : weights) total += weight = expf(weight);
  const float scale = 1 / reduce_lanes(total, Add());
#pragma unroll
  for (int step = 0; step < kMostKeys / 32; ++step) {
    if (32 * step + lane < keys) row[32 * step + lane] = weights[step] * scale;
  }
}

inline size_t workspace_bytes(int64_t batch, int64_t heads, int64_t length) {
  return batch * heads * kBand * length * sizeof(real);
}

inline void prepare(const real*, const real*, const real*, real*, int64_t, int64_t, int64_t, void*,
                    cudaStream_t stream) {
  open_blas(stream);
}

inline void release() { close_blas(); }

inline void run(const real* q, const real* k, const real* v, const bool* hidden, real* out,
                int batch, int heads, int length, void* workspace, cudaStream_t stream) {
  const float scale = 1 / std::sqrt(128.0f), one = 1, zero = 0;
  const int head_size = length * 128;
  real* scores = static_cast<real*>(workspace);
  for (int first = 0; first < length; first += kBand) {
    const int keys = std::min(first + kBand, length);
    const int queries = keys - first;
    cublasGemmStridedBatchedEx(blas, CUBLAS_OP_T, CUBLAS_OP_N, keys, queries, 128, &scale, k,
                               kBlasType, 128, head_size, q + first * 128, kBlasType, 128,
                               head_size, &zero, scores, kBlasType, keys, queries * keys,
                               batch * heads, CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
    masked_softmax<<<dim3((queries + 7) / 8, heads, batch), 256, 0, stream>>>(
        scores, hidden, queries, keys, length);
    cublasGemmStridedBatchedEx(blas, CUBLAS_OP_N, CUBLAS_OP_N, 128, queries, keys, &one, v,
                               kBlasType, 128, head_size, scores, kBlasType, keys, queries * keys,
                               &zero, out + first * 128, kBlasType, 128, head_size, batch * heads,
                               CUBLAS_COMPUTE_32F, CUBLAS_GEMM_DEFAULT);
  }
}

}  // namespace unfused
