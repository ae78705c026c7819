// One thread lists each chunk, from the count before it.
#include "../../shared/chunk_offsets.cuh"

__global__ void list_chunks(const real* x, int32_t* count, int32_t* coordinates, const int* offsets,
                            int64_t n, int64_t cols) {
  const int64_t chunk = blockIdx.x * kThreads + threadIdx.x;
  if (chunk >= chunks_of(n)) return;
  int found = offsets[chunk];
  for (int64_t i = chunk * kChunk; i < min(n, (chunk + 1) * kChunk); ++i) {
    if (x[i] == 0) continue;
    coordinates[found] = i / cols;
    coordinates[n + found] = i % cols;
    ++found;
  }
  if (chunk == chunks_of(n) - 1) *count = found;
}

extern "C" size_t workspace_bytes(int64_t rows, int64_t cols) {
  return chunks_of(rows * cols) * sizeof(int);
}

extern "C" void run(const real* x, int32_t* count, int32_t* coordinates, int64_t rows, int64_t cols,
                    void* workspace, cudaStream_t stream) {
  const int64_t n = rows * cols;
  int* offsets = static_cast<int*>(workspace);
  cudaMemsetAsync(coordinates, 0xFF, 2 * n * sizeof(int32_t), stream);
  find_offsets(offsets, n, stream, [=] __device__(int64_t i) { return x[i] != 0; });
  list_chunks<<<blocks_for(n), kThreads, 0, stream>>>(x, count, coordinates, offsets, n, cols);
}
