// Model-written. One pass streams both vectors. In bf16 there is half the time for each term, and
// the approximate logarithm is accurate enough.
#include "../../shared/grid_total.cuh"

extern "C" size_t workspace_bytes(int64_t) { return kTotalBytes; }

extern "C" void run(const real* predicted, const real* target, real* loss, int64_t n,
                    void* workspace, cudaStream_t stream) {
  const auto weighted_log = [] __device__(int, float guess, float weight) {
    const float clamped = fmaxf(guess, 1e-8f);
    return weight * (sizeof(real) == sizeof(float) ? logf(clamped) : __logf(clamped));
  };
  grid_total(loss, n, -1, workspace, stream, weighted_log, predicted, target);
}
