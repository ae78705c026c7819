// Model-written. One pass streams both vectors and adds the squared errors.
#include "../../shared/grid_total.cuh"

extern "C" size_t workspace_bytes(int64_t) { return kTotalBytes; }

extern "C" void run(const real* predicted, const real* target, real* loss, int64_t n,
                    void* workspace, cudaStream_t stream) {
  const auto squared_error = [] __device__(int, float guess, float truth) {
    return (guess - truth) * (guess - truth);
  };
  grid_total(loss, n, 1.0 / n, workspace, stream, squared_error, predicted, target);
}
