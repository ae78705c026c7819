// A plain long sum: one thread a term, a tree in shared memory, and one atomic addition a block.
// The running total is a double, since a float would drift.
#pragma once

constexpr int kThreads = 256;  // tune: 128, 256, 512

template <typename Term>
__global__ void add_terms(double* total, int64_t count, Term term) {
  __shared__ float sums[kThreads];
  const int64_t i = int64_t{blockIdx.x} * kThreads + threadIdx.x;
  sums[threadIdx.x] = i < count ? term(i) : 0.0f;
  for (int half = kThreads / 2; half > 0; half /= 2) {
    __syncthreads();
    if (threadIdx.x < half) sums[threadIdx.x] += sums[threadIdx.x + half];
  }
  if (threadIdx.x == 0) atomicAdd(total, double{sums[0]});
}

__global__ void scale_total(const double* total, double scale, real* result) {
  *result = static_cast<float>(*total * scale);
}

// *result = scale * (term(0) + ... + term(count - 1)). The workspace holds one double.
template <typename Term>
void atomic_total(real* result, int64_t count, double scale, void* workspace, cudaStream_t stream,
                  Term term) {
  double* total = static_cast<double*>(workspace);
  cudaMemsetAsync(total, 0, sizeof(double), stream);
  add_terms<<<(count + kThreads - 1) / kThreads, kThreads, 0, stream>>>(total, count, term);
  scale_total<<<1, 1, 0, stream>>>(total, scale, result);
}
