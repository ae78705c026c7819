#include "../../shared/naive_map.cuh"

extern "C" void run(const real* predictions, const int32_t* targets, real* losses, int64_t n, void*,
                    cudaStream_t stream) {
  const auto hinge = [] __device__(float prediction, int32_t target) {
    return fmaxf(0, target == 1 ? 1 - prediction : 1 + prediction);
  };
  naive_map(hinge, n, stream, losses, predictions, targets);
}
