// cuFFT on overlapping tiles of the image.
#include "../../shared/cufft_correlation.cuh"

extern "C" void prepare(const real*, const real*, real*, int64_t height, int64_t width,
                        int64_t filter_height, int64_t filter_width, void*, cudaStream_t stream) {
  open_correlation({.image = {int(height), int(width)},
                    .filter = {int(filter_height), int(filter_width)},
                    .tile = {512, 512}},
                   stream);
}

extern "C" void release() { close_correlation(); }

extern "C" void run(const real* input, const real* filter, real* output, int64_t, int64_t, int64_t,
                    int64_t, void*, cudaStream_t stream) {
  correlate(input, filter, output, stream);
}
