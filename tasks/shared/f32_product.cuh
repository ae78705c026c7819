// c[m][n] = a[m][k] b[k][n] to the accuracy of f32, on the tensor cores. A large product on Hopper
// is split into f16 parts beforehand, as in the matmul task. Any other is one launch that splits
// into TF32 parts as it goes. No matrix may have 2^31 elements.
#pragma once

#include "../science/matmul/repair.cuh"
#include "../science/matmul/split.cuh"
#include "../science/matmul/tensor_product.cuh"
#include "warp_product.cuh"

// The split product is four times as fast, but a square of c occupies only two multiprocessors.
constexpr int kFewestSplitSquares = 24;
constexpr int kFewestSplitTerms = 256;
constexpr int kMostSplitTerms = 2 * kRoundTerms;

inline bool suits_split_product(int m, int n, int k) {
  return k >= kFewestSplitTerms && k <= kMostSplitTerms && m >= kTile && n >= kTile &&
         divide_up(m, kSquare) * divide_up(n, kSquare) >= kFewestSplitSquares;
}

// Of a workspace that lies on 256 bytes.
inline size_t f32_product_bytes(int m, int n, int k) {
  return suits_split_product(m, n, k) ? lay_out(nullptr, m, n, k).bytes : 0;
}

inline void launch_f32_product(const float* a, const float* b, float* c, int m, int n, int k,
                               void* workspace, cudaStream_t stream) {
  if (!suits_split_product(m, n, k) || !has_tensor_product()) {
    using namespace warp_product;
    return launch(ByLine<float>{a, k}, ByTerm<float>{b, n}, c, {m, n, k}, stream);
  }
  const Problem problem = {a, b, c, m, n, k};
  const Scratch scratch = lay_out(workspace, m, n, k);
  const auto launch_stages = [&]<bool kAligned>(std::bool_constant<kAligned>) {
    launch_split<kAligned>(problem, scratch, stream);
    launch_tensor_product<kAligned>(problem, scratch, stream);
    repair<kAligned><<<tile_grid(problem), kFmaThreads, 0, stream>>>(problem, scratch);
  };
  is_aligned(problem) ? launch_stages(std::true_type{}) : launch_stages(std::false_type{});
}
