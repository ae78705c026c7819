#include <cstddef>
#include <cstdint>

namespace hone_export {

inline bool is_aligned(const void* array) { return reinterpret_cast<uintptr_t>(array) % 256 == 0; }

// A failed launch reports nothing by itself.
[[maybe_unused]] static const char* launch_error() {
#ifdef __CUDACC__
  if (const cudaError_t error = cudaGetLastError()) return cudaGetErrorString(error);
#endif
  return nullptr;
}

}  // namespace hone_export
