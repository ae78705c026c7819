// One thread computes one element of the output.
constexpr int kThreads = 256;  // tune: 128, 256, 512

__global__ void conv2d(const real* input, const real* filter, real* output, int64_t size,
                       int64_t taps, int64_t channels, int64_t batch) {
  const int64_t side = size - taps + 1;
  const int64_t at = int64_t{blockIdx.x} * kThreads + threadIdx.x;
  if (at >= batch * channels * side * side) return;
  const int64_t x = at % side;
  const int64_t y = at / side % side;
  const int64_t out_channel = at / (side * side) % channels;
  const int64_t image = at / (side * side * channels);
  real sum = 0;
  for (int64_t c = 0; c < channels; ++c) {
    const real* window = input + ((image * channels + c) * size + y) * size + x;
    const real* weights = filter + (out_channel * channels + c) * taps * taps;
    // One running sum of up to 131,072 terms would lose too many digits.
    real channel_sum = 0;
    for (int64_t i = 0; i < taps; ++i) {
      for (int64_t j = 0; j < taps; ++j)
        channel_sum += window[i * size + j] * weights[i * taps + j];
    }
    sum += channel_sum;
  }
  output[at] = sum;
}

extern "C" void run(const real* input, const real* filter, real* output, int64_t size, int64_t taps,
                    int64_t channels, int64_t batch, void*, cudaStream_t stream) {
  const int64_t side = size - taps + 1;
  const int64_t blocks = (batch * channels * side * side + kThreads - 1) / kThreads;
  conv2d<<<blocks, kThreads, 0, stream>>>(input, filter, output, size, taps, channels, batch);
}
