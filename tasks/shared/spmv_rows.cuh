// y = A x in one launch, for a sparse matrix that is stored by rows.
#pragma once

#include "sparse_lines.cuh"
#include "staged_vector.cuh"

template <bool kStaged>
struct RowProducts {
  static constexpr bool kSums = true;

  StagedVector<kStaged> x;
  real* y;

  __device__ void wait() const { x.wait(); }
  __device__ void visit(int col, float value, float& sum) const { sum += value * x[col]; }
  __device__ void finish(int row, float sum) const { y[row] = real(sum); }
};

template <typename Rows, bool kStaged>
__global__ void __launch_bounds__(kMostWalkers, 1)
    multiply_rows(Rows a, const real* x, real* y, int cols, int lanes) {
  walk_lines(a, lanes, RowProducts<kStaged>{{x, cols}, y});
}

template <typename Rows>
void spmv_by_rows(const Rows& a, const real* x, real* y, int cols, int64_t nnz,
                  cudaStream_t stream) {
  const WalkPlan plan(a.count, nnz);
  const int x_bytes = cols * sizeof(real);
  const int bytes = x_bytes <= most_shared_bytes() ? x_bytes : 0;
  const auto kernel = bytes > 0 ? multiply_rows<Rows, true> : multiply_rows<Rows, false>;
  cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, most_shared_bytes());
  kernel<<<plan.blocks, plan.threads, bytes, stream>>>(a, x, y, cols, plan.lanes);
}
