// Scores come in square tiles, of which each of 256 threads has 64. The ranges bound every score,
// so weights need no running maximum, and sums are never rescaled.
#pragma once

#include "../../shared/launch.cuh"

constexpr int kWidth = 128;
constexpr int kSide = 128;  // of a tile
constexpr int kTileThreads = 256;

struct Attention {
  const real* q;
  const real* k;
  const real* v;
  const bool* hidden;
  real* out;
  // [batch][query tile][key tile][thread]: which of a thread's scores count.
  uint64_t* seen;
  int batch, heads, length;

  __host__ __device__ int tiles() const { return (length + kSide - 1) / kSide; }

  __device__ uint64_t* seen_of(int item, int query_tile, int key_tile) const {
    return seen + ((item * tiles() + query_tile) * tiles() + key_tile) * kTileThreads + threadIdx.x;
  }
};

inline size_t seen_bytes(int64_t batch, int64_t length) {
  const int64_t tiles = divide_up(length, kSide);
  return batch * tiles * tiles * kTileThreads * sizeof(uint64_t);
}

// Folds the mask, the triangle and the end of the sequence into one bit a score. Layout gives the
// query and the key of each of a thread's scores.
template <typename Layout>
__global__ void __launch_bounds__(kTileThreads) pack_mask(Attention problem) {
  if (blockIdx.x > blockIdx.y) return;
  const int last = problem.length - 1;
  const bool* hidden = problem.hidden + blockIdx.z * problem.length * problem.length;
  uint64_t seen = 0;
#pragma unroll
  for (int score = 0; score < 64; ++score) {
    const int i = blockIdx.y * kSide + Layout::query(score);
    const int j = blockIdx.x * kSide + Layout::key(score);
    const bool hides = hidden[min(i, last) * problem.length + min(j, last)];
    seen |= uint64_t((j == i) | ((j < i) & !hides)) << score;
  }
  *problem.seen_of(blockIdx.z, blockIdx.y, blockIdx.x) = seen;
}

template <typename Layout>
void launch_pack_mask(const Attention& problem, cudaStream_t stream) {
  const dim3 grid(problem.tiles(), problem.tiles(), problem.batch);
  pack_mask<Layout><<<grid, kTileThreads, 0, stream>>>(problem);
}

__device__ __forceinline__ float weight_of(float product, uint64_t seen, int score) {
  constexpr float kScale = 0.12751743082459868f;  // log2(e) / sqrt(128)
  float weight;
  asm("ex2.approx.ftz.f32 %0, %1;" : "=f"(weight) : "f"(product * kScale));
  return static_cast<uint32_t>(seen >> score / 32 * 32) & 1u << score % 32 ? weight : 0;
}
