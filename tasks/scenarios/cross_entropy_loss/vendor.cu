// CUB's DeviceReduce, with the logarithm fused in.
#include "../../shared/cub_total.cuh"

extern "C" size_t workspace_bytes(int64_t) { return kReduceBytes; }

extern "C" void run(const real* predicted, const real* target, real* loss, int64_t n,
                    void* workspace, cudaStream_t stream) {
  cub_total(loss, n, -1, workspace, stream, [=] __host__ __device__(int i) -> float {
    return float(target[i]) * logf(fmaxf(float(predicted[i]), 1e-8f));
  });
}
