// Rounds the f32 product, which now and then falls on the other side of a half from the exact one.
#include "quantise.cuh"

extern "C" void run(const real* x, int32_t* q, int64_t n, float scale, void*, cudaStream_t stream) {
  quantise<<<blocks_for(n), kThreads, 0, stream>>>(x, q, n, scale);
}
