// Model-written. One pass. The base is positive and moderate, so the power is the hardware's log2
// and exp2, without powf's care for other cases.
#include "../../shared/broadcast.cuh"
#include "../../shared/fast_activations.cuh"
#include "../../shared/map.cuh"

extern "C" void run(const real* x, const real* scale, const real* shift, const real* power, real* y,
                    int64_t rows, int64_t cols, int32_t mode, void*, cudaStream_t stream) {
  const int64_t count = rows * cols;
  const int64_t extent = mode == 0 ? 1 : mode == 1 ? cols : count;
  const auto spread = [&](const real* values) { return Broadcast(values, extent, 1, count); };
  const auto raise = [] __device__(float v, float a, float b, float p) {
    return quick_exp2(p * __log2f(fmaf(v, a, b)));
  };
  if (extent == count) {
    map_arrays(raise, count, stream, y, x, scale, shift, power);
  } else {
    map_arrays(raise, count, stream, y, x, spread(scale), spread(shift), spread(power));
  }
}
