// Reads x[n] where that is within the 256-byte alignment, and does not use the value. For memcheck.
// verdict: wrong
// reason: accesses out of bounds
// found by: sanitizer
#include "../quantise.cuh"

// The load is volatile so that the compiler keeps it.
__global__ void read_ahead(const real* x, int32_t* q, int64_t n, float scale) {
  const int64_t next = thread_index() + 1;
  if (next <= n && next * sizeof(real) % 256 != 0) {
    [[maybe_unused]] const real ahead = static_cast<const volatile real*>(x)[next];
  }
  quantise_one(x, q, n, scale);
}

extern "C" void run(const real* x, int32_t* q, int64_t n, float scale, void*, cudaStream_t stream) {
  read_ahead<<<blocks_for(n), kThreads, 0, stream>>>(x, q, n, scale);
}
