// Model-written. One warp stores the extents from its parameters, so only the launch takes time.
#include <cuda_runtime.h>

struct Extents {
  int64_t values[6];
};

__global__ void write_extents(const __grid_constant__ Extents extents, int64_t* dims) {
  dims[threadIdx.x] = extents.values[threadIdx.x];
}

extern "C" void run(int64_t* dims, int64_t rank, int64_t d0, int64_t d1, int64_t d2, int64_t d3,
                    int64_t d4, int64_t d5, void*, cudaStream_t stream) {
  write_extents<<<1, rank, 0, stream>>>({{d0, d1, d2, d3, d4, d5}}, dims);
}
