// A vector that is read at scattered places. Shared memory serves those several times as fast as
// the L1 cache, so with kStaged a block copies the vector there, into all its dynamic allocation.
#pragma once

#include <cuda_pipeline.h>

#include "packs.cuh"
#include "sparse_loads.cuh"

template <bool kStaged>
class StagedVector {
 public:
  // Starts the copy. Every thread of the block then calls `wait` before it reads.
  __device__ StagedVector(const real* x, int count) : x_(x), copy_(allocation()) {
    if constexpr (kStaged) {
      constexpr int kCount = Pack<real>::kCount;
      const int whole = count / kCount * kCount;
      for (int i = threadIdx.x * kCount; i < whole; i += blockDim.x * kCount) {
        __pipeline_memcpy_async(&copy_[i], x + i, sizeof(Pack<real>));
      }
      __pipeline_commit();
      if (const int i = whole + threadIdx.x; i < count) copy_[i] = x[i];
    }
  }

  __device__ void wait() const {
    if constexpr (kStaged) {
      __pipeline_wait_prior(0);
      __syncthreads();
    }
  }

  __device__ float operator[](int i) const { return float(kStaged ? copy_[i] : __ldg(x_ + i)); }

 private:
  __device__ static real* allocation() {
    extern __shared__ uint4 staged_words[];
    return reinterpret_cast<real*>(staged_words);
  }

  const real* x_;
  SharedArray<real> copy_;
};
