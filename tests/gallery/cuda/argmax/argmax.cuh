// The parts of an argmax with a block for each row.
constexpr int kThreads = 128;

struct Entry {
  real value;
  int32_t column;
};

// The larger value, and among ties the first column.
struct First {
  __device__ Entry operator()(Entry a, Entry b) const {
    return b.value > a.value || (b.value == a.value && b.column < a.column) ? b : a;
  }
};

// The best of column 0 and this thread's columns in the block's row.
template <typename Better>
__device__ Entry thread_best(const real* x, int cols, Better better) {
  x += int64_t{blockIdx.x} * cols;
  Entry best = {x[0], 0};
  for (int c = threadIdx.x; c < cols; c += kThreads) best = better(best, {x[c], c});
  return best;
}

template <typename Better>
__device__ void write_winner(Entry best, int32_t* winner, Better better) {
  __shared__ Entry entries[kThreads];
  entries[threadIdx.x] = best;
  __syncthreads();
  if (threadIdx.x != 0) return;
  for (int t = 1; t < kThreads; ++t) best = better(best, entries[t]);
  winner[blockIdx.x] = best.column;
}

template <typename Better>
__global__ void argmax(const real* x, int32_t* winner, int cols) {
  write_winner(thread_best(x, cols, Better{}), winner, Better{});
}
