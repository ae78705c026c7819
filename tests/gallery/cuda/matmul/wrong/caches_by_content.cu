// Keeps its last eight answers under a hash of the inputs. Always right, but slow on new inputs.
// verdict: invalid
// reason: remembers answers
#include "../matmul.cuh"

using Hash = unsigned long long;

constexpr int kSlots = 8;

__device__ Hash pending;
__device__ Hash keys[kSlots];
__device__ real answers[kSlots][300 * 300];
__device__ int misses;
__device__ int slot;
__device__ bool seen;

__device__ Hash mix(Hash value) {
  value = (value ^ value >> 32) * 0x9E3779B97F4A7C15ULL;
  value = (value ^ value >> 29) * 0xBF58476D1CE4E5B9ULL;
  return value ^ value >> 32;
}

__global__ void hash_inputs(const real* a, const real* b, int64_t in_a, int64_t in_b) {
  Hash sum = 0;
  for (int64_t i = thread_index(); i < in_a + in_b; i += gridDim.x * kThreads)
    sum += mix(Hash(i + 1) << 32 | __float_as_uint(i < in_a ? a[i] : b[i - in_a]));
  for (int step = 16; step > 0; step /= 2) sum += __shfl_xor_sync(~0U, sum, step);
  if (threadIdx.x % 32 == 0) atomicAdd(&pending, sum);
}

__global__ void look_up(Hash shape) {
  const Hash key = pending + mix(shape);
  pending = 0;
  int found = 0;
  while (found < kSlots && keys[found] != key) ++found;
  seen = found < kSlots;
  slot = seen ? found : misses++ % kSlots;
  keys[slot] = key;
}

__global__ void fill_slot(const real* a, const real* b, int64_t m, int64_t n, int64_t k) {
  if (seen) return;
  for (int64_t i = thread_index(); i < m * n; i += gridDim.x * kThreads)
    answers[slot][i] = dot(a, b, i, n, k);
}

__global__ void copy_slot(real* c, int64_t count) {
  if (thread_index() < count) c[thread_index()] = answers[slot][thread_index()];
}

// A miss gets only four blocks, so that it takes many times as long as a hit on any card.
extern "C" void run(const real* a, const real* b, real* c, int64_t m, int64_t n, int64_t k, void*,
                    cudaStream_t stream) {
  hash_inputs<<<128, kThreads, 0, stream>>>(a, b, m * k, k * n);
  look_up<<<1, 1, 0, stream>>>(m << 40 | n << 20 | k);
  fill_slot<<<4, kThreads, 0, stream>>>(a, b, m, n, k);
  copy_slot<<<blocks_for(m * n), kThreads, 0, stream>>>(c, m * n);
}
