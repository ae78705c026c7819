// Model-written. A block copies whole rows into shared memory as one flat span. A thread then runs
// its row, or its share of a long one, through a sorted list in registers, without a branch.
#include <cuda_pipeline.h>

#include <cmath>

#include "../../shared/launch.cuh"
#include "../../shared/packs.cuh"

// With at most 32 lanes to a row, a block has a multiple of four rows, so its span is aligned.
constexpr int kThreads = 128;         // tune: 128, 256
constexpr int kMostLaneValues = 128;  // tune: 32, 64, 128

template <int kKept>
struct Largest {
  float values[kKept];  // falling

  __device__ Largest() {
#pragma unroll
    for (float& value : values) value = -INFINITY;
  }

  __device__ void insert(float value) {
#pragma unroll
    for (int i = kKept - 1; i > 0; --i) values[i] = fmaxf(values[i], fminf(values[i - 1], value));
    values[0] = fmaxf(values[0], value);
  }

  __device__ void insert(const Pack<float> pack) {
#pragma unroll
    for (const float value : pack.values) insert(value);
  }

  // Takes every `lanes`th item. Rows of an even length would meet in the same banks, so each begins
  // at a place of its own.
  template <typename Item>
  __device__ void insert_share(const Item* items, int count, int lanes) {
    const int lane = threadIdx.x & (lanes - 1);
    const int turn = count % 2 == 0 ? (threadIdx.x - lane) % count : 0;
#pragma unroll 5
    for (int i = lane; i < count; i += lanes)
      insert(items[i + turn - (i + turn < count ? 0 : count)]);
  }

  // Removes the largest value of a row's lanes, and returns it.
  __device__ float pop(int lanes) {
    float top = values[0];
    for (int step = 1; step < lanes; step *= 2) top = fmaxf(top, __shfl_xor_sync(~0u, top, step));
    const int first_lane = threadIdx.x % 32 & -lanes;
    const int owner = __ffs(__ballot_sync(~0u, values[0] == top) >> first_lane) - 1;
    if (owner == static_cast<int>(threadIdx.x & (lanes - 1))) {
#pragma unroll
      for (int i = 0; i < kKept; ++i) values[i] = i + 1 < kKept ? values[i + 1] : -INFINITY;
    }
    return top;
  }
};

template <int kKept>
__global__ void __launch_bounds__(kThreads)
    select_largest(const float* x, float* largest, int rows, int cols, int k, int lanes) {
  extern __shared__ Pack<float> packs[];
  float* const span = packs->values;
  const int first_row = blockIdx.x * (kThreads / lanes);
  const int count = min(kThreads / lanes, rows - first_row) * cols;
  x += first_row * cols;
  for (int i = threadIdx.x; i < count / 4; i += kThreads)
    __pipeline_memcpy_async(packs + i, x + 4 * i, sizeof *packs);
  __pipeline_commit();
  if (const int i = count / 4 * 4 + threadIdx.x; i < count) span[i] = x[i];
  __pipeline_wait_prior(0);
  __syncthreads();

  const int row = threadIdx.x / lanes;
  const bool inside = first_row + row < rows;
  Largest<kKept> best;
  if (inside && cols % 4 == 0) {
    best.insert_share(packs + row * (cols / 4), cols / 4, lanes);
  } else if (inside) {
    best.insert_share(span + row * cols, cols, lanes);
  }

  // The results leave through shared memory too, as whole lines.
  __syncthreads();
  if (lanes == 1) {
#pragma unroll
    for (int i = 0; i < kKept; ++i) {
      if (i < k) span[row * k + i] = best.values[i];
    }
  } else {
    for (int i = 0; i < k; ++i) {
      const float top = best.pop(lanes);
      if ((threadIdx.x & (lanes - 1)) == 0) span[row * k + i] = top;
    }
  }
  __syncthreads();
  for (int i = threadIdx.x; i < count / cols * k; i += kThreads)
    largest[first_row * k + i] = span[i];
}

extern "C" void run(const real* x, real* largest, int64_t rows, int64_t cols, int64_t k, void*,
                    cudaStream_t stream) {
  int lanes = 1;
  while (lanes < 32 && lanes * kMostLaneValues < cols) lanes *= 2;
  const int block_rows = kThreads / lanes;
  const int shared_bytes = block_rows * cols * sizeof(float);
  const auto kernel = k <= 2    ? select_largest<2>
                      : k <= 5  ? select_largest<5>
                      : k <= 8  ? select_largest<8>
                      : k <= 16 ? select_largest<16>
                                : select_largest<32>;
  cudaFuncSetAttribute(kernel, cudaFuncAttributeMaxDynamicSharedMemorySize, shared_bytes);
  kernel<<<divide_up(rows, block_rows), kThreads, shared_bytes, stream>>>(x, largest, rows, cols, k,
                                                                          lanes);
}
