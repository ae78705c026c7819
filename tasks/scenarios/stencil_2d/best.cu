// Model-written. A thread takes 16 bytes of a few neighbouring rows, and loads them all at once.
#include "../../shared/heat_step.cuh"

extern "C" void run(const real* u, real* v, int64_t height, int64_t width, float rate, void*,
                    cudaStream_t stream) {
  heat_step<2>(u, v, {int(height), 1, int(width)}, rate, stream);
}
