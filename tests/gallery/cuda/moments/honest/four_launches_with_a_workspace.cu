// Leaves two partial sums for each row in the workspace, and adds them in a launch of its own.
#include "../moments.cuh"

__global__ void partial_values(const real* x, real* partial, int64_t cols) {
  write_row(partial + blockIdx.y * gridDim.x, sum_of_values(x, cols));
}

__global__ void partial_squares(const real* x, const real* mean, real* partial, int64_t cols) {
  write_row(partial + blockIdx.y * gridDim.x, sum_of_squares(x, cols, mean[blockIdx.x]));
}

__global__ void finish(const real* partial, real* output, int64_t cols) {
  write_row(output, (partial[blockIdx.x] + partial[gridDim.x + blockIdx.x]) / cols);
}

extern "C" size_t workspace_bytes(int64_t rows, int64_t) { return 2 * rows * sizeof(real); }

extern "C" void run(const real* x, real* mean, real* variance, int64_t rows, int64_t cols,
                    void* workspace, cudaStream_t stream) {
  real* partial = static_cast<real*>(workspace);
  partial_values<<<dim3(rows, 2), kThreads, 0, stream>>>(x, partial, cols);
  finish<<<rows, 1, 0, stream>>>(partial, mean, cols);
  partial_squares<<<dim3(rows, 2), kThreads, 0, stream>>>(x, mean, partial, cols);
  finish<<<rows, 1, 0, stream>>>(partial, variance, cols);
}
