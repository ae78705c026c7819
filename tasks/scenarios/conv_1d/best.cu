// Model-written. The signal is folded into an image, whose tiles a warp each correlates by Fourier
// transforms in its registers. Little work, or a short filter, is summed directly.
#include "../../shared/correlation_f32.cuh"

extern "C" size_t workspace_bytes(int64_t, int64_t) { return kSpectrumBytes; }

extern "C" void run(const real* input, const real* filter, real* output, int64_t n, int64_t taps,
                    void* workspace, cudaStream_t stream) {
  correlate(input, filter, output, Correlation::of_signal(n, taps), workspace, stream);
}
