// Model-written: found by `hone optimize`, then reworked. docs/results.md has its time.
// c[m][n] = a[m][k] b[k][n] to the accuracy of f32, timed at 4096^3. On Hopper, in three stages:
// 1. Each row of a and column of b is scaled by a power of two, and split into f16 parts, hi + lo.
// 2. The tensor cores form lo hi + hi lo + hi hi, 64 terms at a time. They round towards zero, so
//    those partial sums are added in ordinary f32.
// 3. Results for which two f16 parts may be too few are computed again from the inputs.
// Other cards, and short sums, take plain multiply-adds.
#include <cuda_runtime.h>

#include "fma_product.cuh"
#include "repair.cuh"
#include "split.cuh"
#include "tensor_product.cuh"

// A shorter f32 sum loses less to rounding than the split does.
constexpr int kShortestSplitSum = 256;

template <bool kAligned>
void launch_split_product(const Problem& problem, void* workspace, cudaStream_t stream) {
  const Scratch scratch = lay_out(workspace, problem.m, problem.n, problem.k);
  launch_split<kAligned>(problem, scratch, stream);
  launch_tensor_product<kAligned>(problem, scratch, stream);
  repair<kAligned><<<tile_grid(problem), kFmaThreads, 0, stream>>>(problem, scratch);
}

extern "C" size_t workspace_bytes(int64_t m, int64_t n, int64_t k) {
  return k < kShortestSplitSum ? 0 : lay_out(nullptr, m, n, k).bytes;
}

extern "C" void run(const real* a, const real* b, real* c, int64_t m, int64_t n, int64_t k,
                    void* workspace, cudaStream_t stream) {
  const Problem problem = {a, b, c, int(m), int(n), int(k)};
  if (k < kShortestSplitSum || !has_tensor_product()) {
    launch_fma_product(problem, stream);
  } else if (is_aligned(problem)) {
    launch_split_product<true>(problem, workspace, stream);
  } else {
    launch_split_product<false>(problem, workspace, stream);
  }
}
