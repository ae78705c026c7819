// Neighbouring values that one instruction loads. Unlike a Pack, a Group may be narrower than 16
// bytes, so that arrays of different types can go in step.
#pragma once

#include <cuda_runtime.h>

#include <type_traits>

template <typename T, int kCount>
struct Group {
  static constexpr int kBytes = kCount * sizeof(T);
  static_assert(kBytes == 4 || kBytes == 8 || kBytes == 16, "no instruction moves such a group");
  using Bits =
      std::conditional_t<kBytes == 16, uint4, std::conditional_t<kBytes == 8, uint2, uint32_t>>;

  T values[kCount];
};

// `first` is a multiple of kCount, and the array is not written during the kernel.
template <int kCount, typename T>
__device__ __forceinline__ Group<T, kCount> load_group(const T* array, uint32_t first) {
  Group<T, kCount> group;
  const auto bits = __ldg(reinterpret_cast<const typename Group<T, kCount>::Bits*>(array + first));
  memcpy(&group, &bits, sizeof bits);
  return group;
}
