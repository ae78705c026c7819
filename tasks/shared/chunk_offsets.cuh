// The first two steps of a plain scan: one thread sums each chunk of a vector, and then a single
// thread turns those sums into the total before each chunk.
#pragma once

constexpr int kChunk = 1024;  // tune: 256, 1024, 4096
constexpr int kThreads = 64;  // tune: 32, 64, 128

__host__ __device__ constexpr int64_t chunks_of(int64_t n) { return (n + kChunk - 1) / kChunk; }
constexpr int64_t blocks_for(int64_t n) { return (chunks_of(n) + kThreads - 1) / kThreads; }

template <typename Sum, typename Term>
__global__ void sum_chunks(Sum* sums, int64_t n, Term term) {
  const int64_t chunk = blockIdx.x * kThreads + threadIdx.x;
  if (chunk >= chunks_of(n)) return;
  Sum sum = 0;
  for (int64_t i = chunk * kChunk; i < min(n, (chunk + 1) * kChunk); ++i) sum += term(i);
  sums[chunk] = sum;
}

template <typename Sum>
__global__ void scan_chunks(Sum* sums, int64_t chunks) {
  Sum before = 0;
  for (int64_t chunk = 0; chunk < chunks; ++chunk) {
    const Sum sum = sums[chunk];
    sums[chunk] = before;
    before += sum;
  }
}

// offsets[c] becomes the sum of term(i) for all i before chunk c.
template <typename Sum, typename Term>
void find_offsets(Sum* offsets, int64_t n, cudaStream_t stream, Term term) {
  sum_chunks<<<blocks_for(n), kThreads, 0, stream>>>(offsets, n, term);
  scan_chunks<<<1, 1, 0, stream>>>(offsets, chunks_of(n));
}
