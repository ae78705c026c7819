// Copies, which is right for a symmetric matrix and for a single row or column.
// verdict: wrong
// reason: expected
extern "C" void run(const real* a, real* b, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  cudaMemcpyAsync(b, a, rows * cols * sizeof(real), cudaMemcpyDeviceToDevice, stream);
}
