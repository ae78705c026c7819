#include <initializer_list>

#include "../../shared/atomic_total.cuh"

extern "C" size_t workspace_bytes(int64_t) { return sizeof(double); }

extern "C" void run(const bool* condition, const real* x, real* sums, int64_t n, void* workspace,
                    cudaStream_t stream) {
  for (const bool wanted : {true, false}) {
    atomic_total(sums + !wanted, n, 1, workspace, stream,
                 [=] __device__(int64_t i) { return condition[i] == wanted ? x[i] : 0.0f; });
  }
}
