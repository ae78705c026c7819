// cuBLAS gemv with a vector of ones. It is column-major, so it sees x as cols x rows.
#include <vector>

#include "../../shared/cublas.cuh"

static float* ones;

extern "C" void prepare(const real*, real*, int64_t, int64_t cols, void*, cudaStream_t stream) {
  open_blas(stream);
  cudaMalloc(&ones, cols * sizeof(float));
  cudaMemcpy(ones, std::vector<float>(cols, 1).data(), cols * sizeof(float),
             cudaMemcpyHostToDevice);
}

extern "C" void release() {
  cudaFree(ones);
  close_blas();
}

extern "C" void run(const real* x, real* y, int64_t rows, int64_t cols, void*, cudaStream_t) {
  const float one = 1;
  const float zero = 0;
  cublasSgemv(blas, CUBLAS_OP_T, cols, rows, &one, x, cols, ones, 1, &zero, y, 1);
}
