// cuFFT on overlapping stretches of the signal.
#include "../../shared/cufft_correlation.cuh"

extern "C" void prepare(const real*, const real*, real*, int64_t n, int64_t taps, void*,
                        cudaStream_t stream) {
  open_correlation({.image = {1, int(n)}, .filter = {1, int(taps)}, .tile = {1, 4096}}, stream);
}

extern "C" void release() { close_correlation(); }

extern "C" void run(const real* input, const real* filter, real* output, int64_t, int64_t, void*,
                    cudaStream_t stream) {
  correlate(input, filter, output, stream);
}
