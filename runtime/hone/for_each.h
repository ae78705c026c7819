// hone::for_each(count, [=] HONE_ANYWHERE(int64_t i) { ... }) runs the body once for each i in
// [0, count), in any order: as a naive kernel under nvcc, with OpenMP elsewhere. The arrays may
// then live on the GPU, so touch them only inside a body.
#ifndef HONE_FOR_EACH_H
#define HONE_FOR_EACH_H

#include <cstdint>

#ifdef __CUDACC__
#define HONE_ANYWHERE __host__ __device__

namespace hone {
template <typename Body>
__global__ void for_each_kernel(int64_t count, Body body) {
  const int64_t i = int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < count) body(i);
}

template <typename Body>
void for_each(int64_t count, Body body) {
  constexpr int kThreads = 256;
  if (count > 0) for_each_kernel<<<(count + kThreads - 1) / kThreads, kThreads>>>(count, body);
}
}  // namespace hone
#else
#define HONE_ANYWHERE

namespace hone {
template <typename Body>
void for_each(int64_t count, Body body) {
#pragma omp parallel for
  for (int64_t i = 0; i < count; ++i) body(i);
}
}  // namespace hone
#endif

#endif
