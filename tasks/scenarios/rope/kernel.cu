// One thread turns one pair. The angle is a double until its whole turns are gone.
__global__ void turn_pairs(const real* x, real* y, int64_t count, int64_t width) {
  constexpr double kTurn = 6.283185307179586;
  const int64_t i = 2 * (int64_t{blockIdx.x} * blockDim.x + threadIdx.x);
  if (i >= count) return;
  const double turns = i / width * exp10(-4.0 * (i % width) / width) / kTurn;
  float sine, cosine;
  sincospif(2 * (turns - rint(turns)), &sine, &cosine);
  const float a = x[i];
  const float b = x[i + 1];
  y[i] = a * cosine - b * sine;
  y[i + 1] = a * sine + b * cosine;
}

extern "C" void run(const real* x, real* y, int64_t rows, int64_t width, void*,
                    cudaStream_t stream) {
  turn_pairs<<<(rows * width / 2 + 255) / 256, 256, 0, stream>>>(x, y, rows * width, width);
}
