#include "../../shared/atomic_total.cuh"

extern "C" size_t workspace_bytes(float, float, int64_t) { return sizeof(double); }

extern "C" void run(const real* y, real* integral, float a, float b, int64_t panels,
                    void* workspace, cudaStream_t stream) {
  atomic_total(integral, panels, (double{b} - a) / (6 * panels), workspace, stream,
               [=] __device__(int64_t p) {
                 return float(y[2 * p]) + 4 * float(y[2 * p + 1]) + float(y[2 * p + 2]);
               });
}
