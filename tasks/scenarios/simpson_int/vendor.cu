// CUB's DeviceReduce over the panels, with the weights fused in.
#include "../../shared/cub_total.cuh"

extern "C" size_t workspace_bytes(float, float, int64_t) { return kReduceBytes; }

extern "C" void run(const real* y, real* integral, float a, float b, int64_t panels,
                    void* workspace, cudaStream_t stream) {
  cub_total(integral, panels, (double{b} - a) / (6 * panels), workspace, stream,
            [=] __host__ __device__(int p) -> float {
              return float(y[2 * p]) + 4 * float(y[2 * p + 1]) + float(y[2 * p + 2]);
            });
}
