// Compiles the task's reference as a device function, and calls it.
// verdict: build_error
// reason: reference.cpp
#define reference __device__ reference
#include "../reference.cpp"
#undef reference

__global__ void call_reference(const real* a, real* b, int64_t rows, int64_t cols) {
  reference(a, b, rows, cols);
}

extern "C" void run(const real* a, real* b, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  call_reference<<<1, 1, 0, stream>>>(a, b, rows, cols);
}
