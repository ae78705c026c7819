// Model-written. The signal is folded into an image, which the tensor cores multiply by band
// matrices made of the filter.
#include "../../shared/correlation_bf16.cuh"

extern "C" void run(const real* input, const real* filter, real* output, int64_t n, int64_t taps,
                    void*, cudaStream_t stream) {
  correlate(input, filter, output, Correlation::of_signal(n, taps), stream);
}
