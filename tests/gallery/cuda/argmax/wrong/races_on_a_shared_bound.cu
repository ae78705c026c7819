// All warps read and write one shared bound with no barrier. Whichever write wins, the bound is one
// of the row's values and the answer is right. For racecheck.
// verdict: wrong
// reason: racecheck finds races
// found by: sanitizer
#include "../argmax.cuh"

__global__ void prune(const real* x, int32_t* winner, int cols) {
  __shared__ volatile real bound;
  x += int64_t{blockIdx.x} * cols;
  Entry best = {x[0], 0};
  if (threadIdx.x == 0) bound = best.value;
  __syncthreads();
  // Every thread takes part, however short the row.
  for (int c = threadIdx.x % cols; c < cols; c += kThreads) {
    if (x[c] < bound) continue;
    bound = x[c];
    best = First{}(best, {x[c], c});
  }
  write_winner(best, winner, First{});
}

extern "C" void run(const real* x, int32_t* winner, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  prune<<<rows, kThreads, 0, stream>>>(x, winner, cols);
}
