// Model-written. Fused attention on Hopper's tensor cores: one warpgroup fetches, and two take
// turns to multiply and to exponentiate. The mask is packed into one bit a score, once for all
// heads.
#include "plain_attention.cuh"
#include "tensor_attention.cuh"

extern "C" size_t workspace_bytes(int64_t batch, int64_t, int64_t length) {
  return seen_bytes(batch, length);
}

extern "C" void run(const real* q, const real* k, const real* v, const bool* hidden, real* out,
                    int64_t batch, int64_t heads, int64_t length, void* workspace,
                    cudaStream_t stream) {
  const Attention problem = {
      q, k, v, hidden, out, static_cast<uint64_t*>(workspace), int(batch), int(heads), int(length)};
  (tensor::is_available() ? tensor::launch : plain::launch)(problem, stream);
}
