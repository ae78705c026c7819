// Three steps: a warp for each dot product, a block for each softmax, a thread for each result.
#include "../../shared/naive_product.cuh"
#include "weights.cuh"

constexpr int kWarps = 8;  // tune: 4, 8, 16

__global__ void dot_products(const real* q, const real* k, float* dots, int64_t queries,
                             int64_t keys, int64_t width) {
  const int64_t query = blockIdx.y * kWarps + threadIdx.y, key = blockIdx.x;
  if (query >= queries) return;
  float sum = 0;
  for (int64_t i = threadIdx.x; i < width; i += 32) {
    sum += float(q[query * width + i]) * float(k[key * width + i]);
  }
  sum = reduce_lanes(sum, Add{});
  if (threadIdx.x == 0) dots[query * keys + key] = sum;
}

extern "C" size_t workspace_bytes(int64_t queries, int64_t keys, int64_t) {
  return queries * keys * sizeof(float);
}

extern "C" void run(const real* q, const real* k, const real* v, real* out, int64_t queries,
                    int64_t keys, int64_t width, void* workspace, cudaStream_t stream) {
  float* scores = static_cast<float*>(workspace);
  const dim3 grid(keys, divide_up(queries, kWarps));
  dot_products<<<grid, dim3(32, kWarps), 0, stream>>>(q, k, scores, queries, keys, width);
  launch_weighing(scores, scores, queries, keys, width, stream);
  launch_naive_product(scores, v, out, queries, width, keys, stream);
}
