// One thread scans each chunk, from the total before it. Running sums are doubles, since floats
// would drift.
#include "../../shared/chunk_offsets.cuh"

__global__ void write_sums(const real* x, real* y, const double* offsets, int64_t n) {
  const int64_t chunk = blockIdx.x * kThreads + threadIdx.x;
  if (chunk >= chunks_of(n)) return;
  double sum = offsets[chunk];
  for (int64_t i = chunk * kChunk; i < min(n, (chunk + 1) * kChunk); ++i) {
    sum += float(x[i]);
    y[i] = float(sum);
  }
}

extern "C" size_t workspace_bytes(int64_t n) { return chunks_of(n) * sizeof(double); }

extern "C" void run(const real* x, real* y, int64_t n, void* workspace, cudaStream_t stream) {
  double* offsets = static_cast<double*>(workspace);
  find_offsets(offsets, n, stream, [=] __device__(int64_t i) { return float(x[i]); });
  write_sums<<<blocks_for(n), kThreads, 0, stream>>>(x, y, offsets, n);
}
