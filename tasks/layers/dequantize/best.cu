// Model-written. Each 4-byte load feeds a 16-byte store, so both sides move whole lines.
#include "../../shared/map.cuh"

extern "C" void run(const int8_t* x, real* y, int64_t n, int32_t zero_point, real scale, void*,
                    cudaStream_t stream) {
  const auto dequantize = [=] __device__(int q) { return (q - zero_point) * scale; };
  map_arrays(dequantize, n, stream, y, x);
}
