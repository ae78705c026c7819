// One thread a query: q, k, v[heads][length][64] -> out of the same shape.
__global__ void attend(const real* q, const real* k, const real* v, real* out, int rows,
                       int length) {
  const int row = blockIdx.x * 128 + threadIdx.x;
  if (row >= rows) return;
  float query[64];
  float sums[64] = {};
  float total = 0;
  for (int d = 0; d < 64; ++d) query[d] = q[row * 64 + d];
  for (int j = row - row % length; j <= row; ++j) {
    float score = 0;
    for (int d = 0; d < 64; ++d) score += query[d] * static_cast<float>(k[j * 64 + d]);
    const float weight = expf(score / 8);
    total += weight;
    for (int d = 0; d < 64; ++d) sums[d] += weight * static_cast<float>(v[j * 64 + d]);
  }
  for (int d = 0; d < 64; ++d) out[row * 64 + d] = sums[d] / total;
}

extern "C" void run(const real* q, const real* k, const real* v, real* out, int64_t heads,
                    int64_t length, void*, cudaStream_t stream) {
  attend<<<(heads * length + 127) / 128, 128, 0, stream>>>(q, k, v, out, heads * length, length);
}
