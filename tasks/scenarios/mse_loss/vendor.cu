// CUB's DeviceReduce, with the squared error fused in.
#include "../../shared/cub_total.cuh"

extern "C" size_t workspace_bytes(int64_t) { return kReduceBytes; }

extern "C" void run(const real* predicted, const real* target, real* loss, int64_t n,
                    void* workspace, cudaStream_t stream) {
  cub_total(loss, n, 1.0 / n, workspace, stream, [=] __host__ __device__(int i) -> float {
    const float error = float(predicted[i]) - float(target[i]);
    return error * error;
  });
}
