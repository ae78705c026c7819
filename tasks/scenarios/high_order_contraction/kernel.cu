// A block for each a and b, and a thread for each c.
__global__ void contract(const real* left, const real* right, real* out, int64_t x_size,
                         int64_t y_size) {
  const int64_t a = blockIdx.y, b = blockIdx.x, c = threadIdx.x;
  const int64_t b_size = gridDim.x, c_size = blockDim.x;
  float sum = 0;
  for (int64_t x = 0; x < x_size; ++x) {
    const real* left_run = left + ((a * x_size + x) * b_size + b) * y_size;
    const real* right_run = right + (x * c_size + c) * y_size;
    for (int64_t y = 0; y < y_size; ++y) sum += float(left_run[y]) * float(right_run[y]);
  }
  out[(a * b_size + b) * c_size + c] = real(sum);
}

extern "C" void run(const real* left, const real* right, real* out, int64_t a_size, int64_t b_size,
                    int64_t c_size, int64_t x_size, int64_t y_size, void*, cudaStream_t stream) {
  contract<<<dim3(b_size, a_size), c_size, 0, stream>>>(left, right, out, x_size, y_size);
}
