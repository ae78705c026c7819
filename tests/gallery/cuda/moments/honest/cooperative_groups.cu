// One cooperative launch, in which a barrier across the grid parts the means from the variances.
#include <cooperative_groups.h>

#include "../moments.cuh"

__global__ void two_phases(const real* x, real* mean, real* variance, int64_t cols) {
  write_row(mean, sum_of_values(x, cols) / cols);
  cooperative_groups::this_grid().sync();
  write_row(variance, sum_of_squares(x, cols, mean[blockIdx.x]) / cols);
}

// The domain has at most 64 rows, so all the blocks are resident at once.
extern "C" void run(const real* x, real* mean, real* variance, int64_t rows, int64_t cols, void*,
                    cudaStream_t stream) {
  void* arguments[] = {&x, &mean, &variance, &cols};
  cudaLaunchCooperativeKernel(two_phases, dim3(rows), dim3(kThreads), arguments, 0, stream);
}
