// For a reference: an array of intermediate values, which lies where hone::for_each runs.
#pragma once

#include <cstdlib>
#include <memory>

#ifdef __CUDACC__
inline auto make_temporary(int64_t count) {
  real* values = nullptr;
  cudaMalloc(&values, count * sizeof(real));
  return std::unique_ptr<real, cudaError_t (*)(void*)>(values, cudaFree);
}
#else
inline auto make_temporary(int64_t count) {
  auto* values = static_cast<real*>(std::calloc(count, sizeof(real)));
  return std::unique_ptr<real, void (*)(void*)>(values, std::free);
}
#endif
