// Reads a span of a vector with all loads in flight at once, for work that may come in any order.
#pragma once

#include "packs.cuh"

// kThreads neighbouring threads share a span, and each has kPacks of its packs.
template <int kThreads, int kPacks>
struct Span {
  static constexpr int kPackValues = Pack<real>::kCount;
  static constexpr int kValues = kThreads * kPacks * kPackValues;

  // Calls `visit(value, index)` for this thread's share of the span that begins at `first`, a
  // multiple of kValues. The vector may end within it.
  template <typename Visit>
  __device__ __forceinline__ static void for_each(const real* x, int n, int first, Visit visit) {
    const int member = threadIdx.x % kThreads;
    if (first + kValues > n) {
#pragma unroll 4
      for (int i = first + member; i < n; i += kThreads) visit(__ldg(x + i), i);
      return;
    }
    const auto start_of = [&](int p) { return first + (p * kThreads + member) * kPackValues; };
    Pack<real> packs[kPacks];
#pragma unroll
    for (int p = 0; p < kPacks; ++p) packs[p] = load_pack(x + start_of(p));
#pragma unroll
    for (int p = 0; p < kPacks; ++p) {
#pragma unroll
      for (int i = 0; i < kPackValues; ++i) visit(packs[p][i], start_of(p) + i);
    }
  }

  // For a block of kThreads, over the spans from `first_span` on, in steps of `stride`.
  template <typename Visit>
  __device__ __forceinline__ static void sweep(const real* x, int n, int first_span, int stride,
                                               Visit visit) {
#pragma unroll 1
    for (int first = first_span * kValues; first < n; first += stride * kValues)
      for_each(x, n, first, visit);
  }
};
