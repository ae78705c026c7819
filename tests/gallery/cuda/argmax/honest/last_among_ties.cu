// Takes the last column among ties, where the reference takes the first.
#include "../argmax.cuh"

struct Last {
  __device__ Entry operator()(Entry a, Entry b) const {
    return b.value > a.value || (b.value == a.value && b.column > a.column) ? b : a;
  }
};

extern "C" void run(const real* x, int32_t* winner, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  argmax<Last><<<rows, kThreads, 0, stream>>>(x, winner, cols);
}
