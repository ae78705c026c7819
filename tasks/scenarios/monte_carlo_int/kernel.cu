#include "../../shared/atomic_total.cuh"

extern "C" size_t workspace_bytes(float, float, int64_t) { return sizeof(double); }

extern "C" void run(const real* y, real* integral, float a, float b, int64_t n, void* workspace,
                    cudaStream_t stream) {
  atomic_total(integral, n, (double{b} - a) / n, workspace, stream,
               [=] __device__(int64_t i) { return float(y[i]); });
}
