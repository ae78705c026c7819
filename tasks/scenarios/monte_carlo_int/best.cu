// Model-written. One pass streams the samples, adds them and scales the sum.
#include "../../shared/grid_total.cuh"

extern "C" size_t workspace_bytes(float, float, int64_t) { return kTotalBytes; }

extern "C" void run(const real* y, real* integral, float a, float b, int64_t n, void* workspace,
                    cudaStream_t stream) {
  const auto itself = [] __device__(int, float sample) { return sample; };
  grid_total(integral, n, (double{b} - a) / n, workspace, stream, itself, y);
}
