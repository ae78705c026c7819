// cuDNN's fused attention, which exists for 16-bit types only. Its engine recognises the graph
// below, and skips the tiles above the diagonal. The mask enters as a bias.
#pragma once

#include <cmath>

#include "cudnn_graph.cuh"

namespace fused {

constexpr size_t kEngineBytes = 16 << 20;

inline DnnGraph graph;
inline float scale = 1 / std::sqrt(128.0f);
inline float never = -INFINITY;

__global__ void mask_to_bias(const bool* hidden, real* bias, int length) {
  const int i = blockIdx.x;
  const int row = (blockIdx.y * length + i) * length;
  // The bias is finite, since a tile of keys may be hidden altogether.
  for (int j = threadIdx.x; j < length; j += blockDim.x)
    bias[row + j] = j < i && hidden[row + j] ? -1e4f : 0.0f;
}

inline size_t workspace_bytes(int64_t batch, int64_t, int64_t length) {
  return kEngineBytes + batch * length * length * sizeof(real);
}

inline real* bias_in(void* workspace) {
  return static_cast<real*>(workspace) + kEngineBytes / sizeof(real);
}

inline void prepare(const real* q, const real* k, const real* v, real* out, int64_t batch,
                    int64_t heads, int64_t length, void* workspace, cudaStream_t stream) {
  open_dnn(stream);
  const Extents rows = {batch, heads, length, 128};
  const Extents square = {batch, heads, length, length};
  const Extents column = {batch, heads, length, 1};
  const auto apply = [&](cudnnPointwiseMode_t mode, const std::vector<Descriptor>& operands) {
    return graph.pointwise(mode, operands, graph.intermediate(square));
  };
  const auto reduce = [&](cudnnReduceTensorOp_t how, Descriptor x) {
    return graph.reduce(how, x, graph.intermediate(column));
  };

  const Descriptor keys =
      graph.array(k, {batch, heads, 128, length}, {heads * length * 128, length * 128, 1, 128});
  Descriptor scores = graph.multiply(graph.array(q, rows), keys, graph.intermediate(square));
  scores = apply(CUDNN_POINTWISE_MUL, {scores, graph.scalar(&scale)});
  scores = apply(CUDNN_POINTWISE_ADD,
                 {scores, graph.array(bias_in(workspace), {batch, 1, length, length})});
  const Descriptor i = graph.index_along(2, scores, graph.intermediate(square, CUDNN_DATA_INT32));
  const Descriptor j = graph.index_along(3, scores, graph.intermediate(square, CUDNN_DATA_INT32));
  const Descriptor causal =
      graph.pointwise(CUDNN_POINTWISE_CMP_GE, {i, j},
                      graph.intermediate(square, CUDNN_DATA_BOOLEAN), CUDNN_DATA_BOOLEAN);
  scores = apply(CUDNN_POINTWISE_BINARY_SELECT, {scores, graph.scalar(&never), causal});
  const Descriptor largest = reduce(CUDNN_REDUCE_TENSOR_MAX, scores);
  scores = apply(CUDNN_POINTWISE_EXP, {apply(CUDNN_POINTWISE_SUB, {scores, largest})});
  const Descriptor total = reduce(CUDNN_REDUCE_TENSOR_ADD, scores);
  // Nothing reads these statistics, but they are part of the pattern that the engine knows.
  const Descriptor logarithm =
      graph.pointwise(CUDNN_POINTWISE_LOG, {total}, graph.intermediate(column));
  graph.pointwise(CUDNN_POINTWISE_ADD, {largest, logarithm}, graph.intermediate(column));
  const Descriptor weights =
      graph.pointwise(CUDNN_POINTWISE_DIV, {scores, total}, graph.intermediate(square, kDnnType));
  graph.multiply(weights, graph.array(v, rows), graph.array(out, rows));
  graph.plan(workspace, kEngineBytes);
}

inline void release() {
  graph.clear();
  close_dnn();
}

inline void run(const real*, const real*, const real*, const bool* hidden, real*, int batch, int,
                int length, void* workspace, cudaStream_t stream) {
  mask_to_bias<<<dim3(length, batch), 256, 0, stream>>>(hidden, bias_in(workspace), length);
  graph.execute(stream);
}

}  // namespace fused
