// Model-written. One pass streams the values and their flags, and keeps both sums.
#include "../../shared/grid_total.cuh"

extern "C" size_t workspace_bytes(int64_t) { return kTotalBytes; }

extern "C" void run(const bool* condition, const real* x, real* sums, int64_t n, void* workspace,
                    cudaStream_t stream) {
  const auto routed = [] __device__(int, uint8_t holds, float value) {
    return holds != 0 ? float2{value, 0} : float2{0, value};
  };
  grid_total<2>(sums, n, 1, workspace, stream, routed, reinterpret_cast<const uint8_t*>(condition),
                x);
}
