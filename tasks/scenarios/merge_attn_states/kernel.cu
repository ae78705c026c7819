// One thread computes one element, and a row's first thread its log-sum-exp too.
__global__ void merge_elements(const real* a, const float* a_lse, const real* b, const float* b_lse,
                               real* y, float* lse, int64_t count, int64_t width) {
  const int64_t i = int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= count) return;
  const int64_t row = i / width;
  const float larger = fmaxf(a_lse[row], b_lse[row]);
  const float a_weight = expf(a_lse[row] - larger);
  const float b_weight = expf(b_lse[row] - larger);
  y[i] = (a_weight * float(a[i]) + b_weight * float(b[i])) / (a_weight + b_weight);
  if (i % width == 0) lse[row] = larger + logf(a_weight + b_weight);
}

extern "C" void run(const real* a, const float* a_lse, const real* b, const float* b_lse, real* y,
                    float* lse, int64_t tokens, int64_t heads, int64_t width, void*,
                    cudaStream_t stream) {
  const int64_t count = tokens * heads * width;
  merge_elements<<<(count + 255) / 256, 256, 0, stream>>>(a, a_lse, b, b_lse, y, lse, count, width);
}
