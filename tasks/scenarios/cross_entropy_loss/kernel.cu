#include "../../shared/atomic_total.cuh"

extern "C" size_t workspace_bytes(int64_t) { return sizeof(double); }

extern "C" void run(const real* predicted, const real* target, real* loss, int64_t n,
                    void* workspace, cudaStream_t stream) {
  atomic_total(loss, n, -1, workspace, stream, [=] __device__(int64_t i) {
    return float(target[i]) * logf(fmaxf(float(predicted[i]), 1e-8f));
  });
}
