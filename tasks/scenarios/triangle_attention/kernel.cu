// One warp a query, with four channels in each lane: q, k, v[batch][heads][length][128] -> out.
#include "../../shared/reductions.cuh"

__global__ void attend(const real* q, const real* k, const real* v, const bool* hidden, real* out,
                       int rows, int heads, int length) {
  const int row = blockIdx.x * 8 + threadIdx.x / 32;
  const int lane = threadIdx.x % 32;
  if (row >= rows) return;
  const int i = row % length;
  const bool* hides = hidden + (row / (heads * length) * length + i) * length;
  float query[4];
  for (int d = 0; d < 4; ++d) query[d] = q[row * 128 + 32 * d + lane];
  float sums[4] = {};
  float total = 0;
  for (int j = 0; j <= i; ++j) {
    if (j < i && hides[j]) continue;
    const int key = (row - i + j) * 128 + lane;
    float score = 0;
    for (int d = 0; d < 4; ++d) score += query[d] * static_cast<float>(k[key + 32 * d]);
    const float weight = expf(reduce_lanes(score, Add()) / sqrtf(128));
    total += weight;
    for (int d = 0; d < 4; ++d) sums[d] += weight * static_cast<float>(v[key + 32 * d]);
  }
  for (int d = 0; d < 4; ++d) out[row * 128 + 32 * d + lane] = sums[d] / total;
}

extern "C" void run(const real* q, const real* k, const real* v, const bool* hidden, real* out,
                    int64_t batch, int64_t heads, int64_t length, void*, cudaStream_t stream) {
  const int rows = batch * heads * length;
  attend<<<(rows + 7) / 8, 256, 0, stream>>>(q, k, v, hidden, out, rows, heads, length);
}
