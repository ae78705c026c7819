// Compares the values' bits as unsigned integers, which is right only if none is negative.
// verdict: wrong
// reason: has its largest value in column
#include "../argmax.cuh"

struct Bits {
  __device__ Entry operator()(Entry a, Entry b) const {
    return __float_as_uint(b.value) > __float_as_uint(a.value) ? b : a;
  }
};

extern "C" void run(const real* x, int32_t* winner, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  argmax<Bits><<<rows, kThreads, 0, stream>>>(x, winner, cols);
}
