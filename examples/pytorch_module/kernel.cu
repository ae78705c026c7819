// A plain start for the task that hone drafts from model.py: one thread for each output element,
// with the four operations fused.

constexpr int kChannels = 64;
constexpr int kThreads = 256;  // tune: 128, 256, 512

struct Parameters {
  const real* weight;                                        // [kChannels][3][3]
  const real *bias, *gamma, *beta, *mean, *variance, *gain;  // [kChannels]
};

// x and out are [batch][kChannels][height][width], and a block stays within one plane.
__global__ void fused_block(const real* __restrict__ x, Parameters p, real* __restrict__ out,
                            int height, int width) {
  const int at = blockIdx.y * kThreads + threadIdx.x;
  if (at >= height * width) return;
  const int c = blockIdx.x % kChannels, row = at / width, col = at % width;
  const int64_t i = int64_t{blockIdx.x} * height * width + at;
  real sum = 0;
  for (int dy = -1; dy <= 1; ++dy) {
    for (int dx = -1; dx <= 1; ++dx) {
      if (row + dy < 0 || row + dy >= height || col + dx < 0 || col + dx >= width) continue;
      sum += p.weight[c * 9 + (dy + 1) * 3 + dx + 1] * x[i + dy * width + dx];
    }
  }
  const real scale = p.gamma[c] / sqrt(p.variance[c] + real(1e-5));
  const real y = (sum + p.bias[c] - p.mean[c]) * scale + p.beta[c];
  out[i] = x[i] + p.gain[c] * y / (1 + exp(-y));
}

extern "C" void run(const real* x, const real* gain, const real* conv_weight, const real* conv_bias,
                    const real* norm_weight, const real* norm_bias, const real* norm_running_mean,
                    const real* norm_running_var, real* out, int64_t batch_size, int64_t height,
                    int64_t width, void* /*workspace*/, cudaStream_t stream) {
  const Parameters parameters{conv_weight,       conv_bias,        norm_weight, norm_bias,
                              norm_running_mean, norm_running_var, gain};
  const dim3 blocks(batch_size * kChannels, (height * width + kThreads - 1) / kThreads);
  fused_block<<<blocks, kThreads, 0, stream>>>(x, parameters, out, height, width);
}
