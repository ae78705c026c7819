#include "../../shared/atomic_total.cuh"

extern "C" size_t workspace_bytes(int64_t) { return sizeof(double); }

extern "C" void run(const real* predicted, const real* target, real* loss, int64_t n,
                    void* workspace, cudaStream_t stream) {
  atomic_total(loss, n, 1.0 / n, workspace, stream, [=] __device__(int64_t i) {
    const float error = float(predicted[i]) - float(target[i]);
    return error * error;
  });
}
