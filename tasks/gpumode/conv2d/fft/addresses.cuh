#pragma once

#include <cstdint>

__device__ __forceinline__ uint32_t shared_address(const void* pointer) {
  return static_cast<uint32_t>(__cvta_generic_to_shared(pointer));
}

// Returns a pointer to global memory and moves it on, out of the compiler's sight: it would work
// out dozens of addresses in advance, and run out of registers.
template <typename T>
__device__ __forceinline__ T* advance(T*& pointer, unsigned step) {
  T* old = pointer;
  pointer += step;
  asm volatile("" : "+l"(pointer));
  __builtin_assume(__isGlobal(old));
  return old;
}
