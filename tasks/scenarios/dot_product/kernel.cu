#include "../../shared/atomic_total.cuh"

extern "C" size_t workspace_bytes(int64_t) { return sizeof(double); }

extern "C" void run(const real* a, const real* b, real* dot, int64_t n, void* workspace,
                    cudaStream_t stream) {
  atomic_total(dot, n, 1, workspace, stream,
               [=] __device__(int64_t i) { return float(a[i]) * float(b[i]); });
}
