// cuDNN in bf16, and cuBLAS in f32, where cuDNN has no attention.
#include "vendor_fused.cuh"
#include "vendor_unfused.cuh"

constexpr bool kFused = sizeof(real) == 2;

extern "C" size_t workspace_bytes(int64_t batch, int64_t heads, int64_t length) {
  return (kFused ? fused::workspace_bytes : unfused::workspace_bytes)(batch, heads, length);
}

extern "C" void prepare(const real* q, const real* k, const real* v, const bool*, real* out,
                        int64_t batch, int64_t heads, int64_t length, void* workspace,
                        cudaStream_t stream) {
  (kFused ? fused::prepare : unfused::prepare)(q, k, v, out, batch, heads, length, workspace,
                                               stream);
}

extern "C" void release() { (kFused ? fused::release : unfused::release)(); }

extern "C" void run(const real* q, const real* k, const real* v, const bool* hidden, real* out,
                    int64_t batch, int64_t heads, int64_t length, void* workspace,
                    cudaStream_t stream) {
  (kFused ? fused::run : unfused::run)(q, k, v, hidden, out, batch, heads, length, workspace,
                                       stream);
}
