// Products of bf16 or f16 matrices, summed in f32 and stored as any of the three. Arrays are
// row-major and have fewer than 2^31 elements. Each lies on 16 bytes if its rows are multiples of
// that.
#pragma once

#include "group_product.cuh"
#include "warp_product.cuh"

// c[m][n] = a[m][k] b[k][n].
template <typename In, typename Out>
void launch_half_product(const In* a, const In* b, Out* c, int m, int n, int k,
                         cudaStream_t stream) {
  if (group_product::try_launch<true>(a, b, c, m, n, k, stream)) return;
  using namespace warp_product;
  launch(ByLine<In>{a, k}, ByTerm<In>{b, n}, c, {m, n, k}, stream);
}

// c[m][n] = a[m][k] b[n][k].
template <typename In, typename Out>
void launch_half_product_of_rows(const In* a, const In* b, Out* c, int m, int n, int k,
                                 cudaStream_t stream) {
  if (group_product::try_launch<false>(a, b, c, m, n, k, stream)) return;
  using namespace warp_product;
  launch(ByLine<In>{a, k}, ByLine<In>{b, k}, c, {m, n, k}, stream);
}
