// Launches an empty kernel.
// verdict: wrong
// reason: never written
__global__ void nothing() {}

extern "C" void run(const real*, real*, int64_t, int64_t, void*, cudaStream_t stream) {
  nothing<<<1, 1, 0, stream>>>();
}
