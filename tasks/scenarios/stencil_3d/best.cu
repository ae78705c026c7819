// Model-written. A thread takes 16 bytes of a few neighbouring planes, and loads them all at once.
#include "../../shared/heat_step.cuh"

extern "C" void run(const real* u, real* v, int64_t depth, int64_t height, int64_t width,
                    float rate, void*, cudaStream_t stream) {
  heat_step<3>(u, v, {int(depth), int(height), int(width)}, rate, stream);
}
