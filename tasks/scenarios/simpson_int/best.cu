// Model-written. One pass streams the samples. Packs start at even indices, so only the two ends
// need a test.
#include "../../shared/grid_total.cuh"

extern "C" size_t workspace_bytes(float, float, int64_t) { return kTotalBytes; }

extern "C" void run(const real* y, real* integral, float a, float b, int64_t panels,
                    void* workspace, cudaStream_t stream) {
  const int last = 2 * panels;
  const auto weighted = [last] __device__(int i, float sample) {
    return sample * ((i & 1) != 0 ? 4.0f : i == 0 || i == last ? 1.0f : 2.0f);
  };
  grid_total(integral, last + 1, (double{b} - a) / (6 * panels), workspace, stream, weighted, y);
}
