// Sixteen bytes of neighbouring values, which one instruction loads or stores.
#pragma once

#include <cuda_runtime.h>

template <typename T>
struct alignas(16) Pack {
  static constexpr int kCount = 16 / sizeof(T);

  T values[kCount];

  __device__ T& operator[](int i) { return values[i]; }
  __device__ const T& operator[](int i) const { return values[i]; }
};

// `from` lies on 16 bytes, and is not written during the kernel.
template <typename T>
__device__ __forceinline__ Pack<T> load_pack(const T* from) {
  const uint4 bits = __ldg(reinterpret_cast<const uint4*>(from));
  Pack<T> pack;
  memcpy(&pack, &bits, sizeof bits);
  return pack;
}

template <typename T>
__device__ __forceinline__ void store_pack(T* to, const Pack<T>& pack) {
  uint4 bits;
  memcpy(&bits, &pack, sizeof bits);
  *reinterpret_cast<uint4*>(to) = bits;
}
