// Model-written. Fused attention in tiles of 128 x 128, with 8 x 8 results in each thread's
// registers. The mask is packed into one bit a score, once for all heads.
#include "plain_attention.cuh"

extern "C" size_t workspace_bytes(int64_t batch, int64_t, int64_t length) {
  return seen_bytes(batch, length);
}

extern "C" void run(const real* q, const real* k, const real* v, const bool* hidden, real* out,
                    int64_t batch, int64_t heads, int64_t length, void* workspace,
                    cudaStream_t stream) {
  plain::launch({q, k, v, hidden, out, static_cast<uint64_t*>(workspace), int(batch), int(heads),
                 int(length)},
                stream);
}
