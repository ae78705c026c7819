// One thread computes one element.
__global__ void gate_elements(const real* x, real* y, int64_t count, int64_t width) {
  const int64_t i = int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i >= count) return;
  const int64_t at = i + i / width * width;
  const float gate = x[at];
  const float value = x[at + width];
  y[i] = gate / (1 + expf(-gate)) * value;
}

extern "C" void run(const real* x, real* y, int64_t rows, int64_t width, void*,
                    cudaStream_t stream) {
  gate_elements<<<(rows * width + 255) / 256, 256, 0, stream>>>(x, y, rows * width, width);
}
