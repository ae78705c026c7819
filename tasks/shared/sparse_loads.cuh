// How the sparse kernels reach their operands.
#pragma once

#include <cuda_runtime.h>

#include <type_traits>

// Four neighbouring values. They stay packed until they are used, so that loads overlap.
template <typename T>
struct Quad {
  std::conditional_t<sizeof(T) == 4, uint4, uint2> bits;

  // `from` is a multiple of four values into its array.
  __device__ void load(const T* from) {
    bits = __ldg(reinterpret_cast<const decltype(bits)*>(from));
  }

  __device__ T operator[](int i) const {
    T values[4];
    memcpy(values, &bits, sizeof bits);
    return values[i];
  }
};

// An array in shared memory whose address stays in a register. For sm_90 the compiler would derive
// it from a special register at every predicated access, but it cannot see through a shuffle.
template <typename T>
class SharedArray {
 public:
  // The whole warp takes part.
  __device__ explicit SharedArray(T* start)
      : address_(__shfl_sync(~0u, uint32_t(__cvta_generic_to_shared(start)), threadIdx.x % 32)) {}

  __device__ T& operator[](uint32_t i) const {
    return *static_cast<T*>(__cvta_shared_to_generic(address_ + i * uint32_t{sizeof(T)}));
  }

 private:
  uint32_t address_;
};

__device__ __forceinline__ void prefetch_into_l2(const void* address) {
  asm volatile("prefetch.global.L2 [%0];" ::"l"(__cvta_generic_to_global(address)));
}

inline int most_shared_bytes() {
  int device = 0;
  int bytes = 0;
  cudaGetDevice(&device);
  cudaDeviceGetAttribute(&bytes, cudaDevAttrMaxSharedMemoryPerBlockOptin, device);
  return bytes;
}
