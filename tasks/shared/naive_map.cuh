// out[i] = operation(inputs[i]...), with a thread for each element.
#pragma once

#include <cuda_runtime.h>

template <typename Operation, typename Out, typename... In>
__global__ void map_elements(Operation operation, int64_t count, Out* out, const In*... inputs) {
  const int64_t i = int64_t{blockIdx.x} * blockDim.x + threadIdx.x;
  if (i < count) out[i] = operation(inputs[i]...);
}

template <typename Operation, typename Out, typename... In>
void naive_map(Operation operation, int64_t count, cudaStream_t stream, Out* out,
               const In*... inputs) {
  constexpr int kThreads = 256;
  const int64_t blocks = (count + kThreads - 1) / kThreads;
  map_elements<<<blocks, kThreads, 0, stream>>>(operation, count, out, inputs...);
}
