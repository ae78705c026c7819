#include "worker/inject/copies.h"

#include <cupti.h>
#include <dlfcn.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <memory>
#include <mutex>
#include <optional>
#include <utility>

#include "protocol/injection.h"
#include "worker/symbols.h"

namespace hone::worker {
namespace {

constexpr size_t kMostSizes = 256;

decltype(&cuptiGetTimestamp) timestamp;
decltype(&cuPointerGetAttribute) pointer_attribute;
decltype(&cuStreamIsCapturing) is_capturing;
decltype(&cuLaunchHostFunc) launch_host_function;

std::mutex mutex;
KeptCopies kept;
size_t kept_bytes = 0;

// Where a copy lands: slices of rows.
struct Destination {
  const char* start = nullptr;
  size_t width = 0;
  size_t height = 1;
  size_t depth = 1;
  size_t pitch = 0;
  size_t slice_pitch = 0;
  std::optional<CUstream> stream = {};  // of an asynchronous copy
};

void keep(const Destination& to) {
  const size_t bytes = to.width * to.height * to.depth;
  const std::lock_guard lock(mutex);
  if (bytes == 0 || (kept.by_size.size() == kMostSizes && !kept.by_size.contains(bytes))) return;
  auto& [count, last] = kept.by_size[bytes];
  ++count;
  std::string data;
  if (last.size() < kCopiesKept && kept_bytes + bytes <= kMostCopiedBytes) {
    kept_bytes += bytes;
    data.reserve(bytes);
  } else if (!last.empty()) {
    data = std::move(last.front());
    data.clear();
    last.pop_front();
  } else {
    return;
  }
  for (size_t z = 0; z < to.depth; ++z) {
    for (size_t y = 0; y < to.height; ++y)
      data.append(to.start + z * to.slice_pitch + y * to.pitch, to.width);
  }
  last.push_back(std::move(data));
}

// 0 for memory that the driver does not know.
unsigned memory_type(const void* address) {
  unsigned type = 0;
  pointer_attribute(&type, CU_POINTER_ATTRIBUTE_MEMORY_TYPE,
                    reinterpret_cast<CUdeviceptr>(address));
  return type;
}

const char* as_address(CUdeviceptr pointer) { return std::bit_cast<const char*>(pointer); }

bool is_on_device(CUmemorytype stated, CUdeviceptr pointer) {
  return stated == CU_MEMORYTYPE_UNIFIED ? memory_type(as_address(pointer)) == CU_MEMORYTYPE_DEVICE
                                         : stated != CU_MEMORYTYPE_HOST;
}

template <typename Description>
Destination rows_of(const Description& copy) {
  if (!is_on_device(copy.srcMemoryType, copy.srcDevice) ||
      is_on_device(copy.dstMemoryType, copy.dstDevice)) {
    return {};
  }
  const char* base = copy.dstMemoryType == CU_MEMORYTYPE_HOST ? static_cast<char*>(copy.dstHost)
                                                              : as_address(copy.dstDevice);
  Destination to{base + copy.dstY * copy.dstPitch + copy.dstXInBytes, copy.WidthInBytes,
                 copy.Height, 1, copy.dstPitch};
  if constexpr (requires { copy.Depth; }) {
    to.depth = copy.Depth;
    to.slice_pitch = copy.dstPitch * copy.dstHeight;
    to.start += copy.dstZ * to.slice_pitch;
  }
  return to;
}

template <typename Parameters>
Destination destination_of(const void* given) {
  const auto& call = *static_cast<const Parameters*>(given);
  Destination to;
  if constexpr (requires { call.pCopy; }) {
    to = rows_of(*call.pCopy);
  } else if constexpr (requires { call.dstHost; }) {
    to = {static_cast<char*>(call.dstHost), call.ByteCount};
  } else if (is_on_device(CU_MEMORYTYPE_UNIFIED, call.src) &&
             !is_on_device(CU_MEMORYTYPE_UNIFIED, call.dst)) {
    to = {as_address(call.dst), call.ByteCount};
  }
  if constexpr (requires { call.hStream; }) to.stream = call.hStream;
  return to;
}

struct Watched {
  CUpti_CallbackId id;
  Destination (*read)(const void*);
};

// Each call has a twin for programs whose default stream is the thread's own.
#define HONE_WATCH(name, twin)                                                      \
  Watched{CUPTI_DRIVER_TRACE_CBID_##name, destination_of<name##_params>}, Watched { \
    CUPTI_DRIVER_TRACE_CBID_##name##twin, destination_of<name##twin##_params>       \
  }
constexpr std::array kWatched = {HONE_WATCH(cuMemcpy, _ptds),
                                 HONE_WATCH(cuMemcpyAsync, _ptsz),
                                 HONE_WATCH(cuMemcpyDtoH_v2, _ptds),
                                 HONE_WATCH(cuMemcpyDtoHAsync_v2, _ptsz),
                                 HONE_WATCH(cuMemcpy2D_v2, _ptds),
                                 HONE_WATCH(cuMemcpy2DAsync_v2, _ptsz),
                                 HONE_WATCH(cuMemcpy3D_v2, _ptds),
                                 HONE_WATCH(cuMemcpy3DAsync_v2, _ptsz),
                                 HONE_WATCH(cuMemcpy2DUnaligned_v2, _ptds)};
#undef HONE_WATCH

// The data arrives later, so the stream itself keeps it, in its turn.
void keep_later(const Destination& to, CUstream stream) {
  CUstreamCaptureStatus status = CU_STREAM_CAPTURE_STATUS_NONE;
  if (is_capturing(stream, &status) != CUDA_SUCCESS || status != CU_STREAM_CAPTURE_STATUS_NONE)
    return;
  const auto keep_and_free = [](void* pending) {
    keep(*std::unique_ptr<Destination>(static_cast<Destination*>(pending)));
  };
  launch_host_function(stream, keep_and_free, new Destination(to));
}

void CUPTIAPI on_call(void* /*user*/, CUpti_CallbackDomain /*domain*/, CUpti_CallbackId id,
                      const void* details) {
  const auto& call = *static_cast<const CUpti_CallbackData*>(details);
  if (call.callbackSite != CUPTI_API_EXIT ||
      *static_cast<const CUresult*>(call.functionReturnValue) != CUDA_SUCCESS) {
    return;
  }
  Destination to;
  for (const Watched& watched : kWatched) {
    if (watched.id == id) to = watched.read(call.functionParams);
  }
  if (to.start == nullptr) return;
  // Only a copy to pinned memory returns before it is done.
  if (to.stream && memory_type(to.start) != 0) {
    const bool own_default =
        *to.stream == nullptr && std::strstr(call.functionName, "_ptsz") != nullptr;
    return keep_later(to, own_default ? CU_STREAM_PER_THREAD : *to.stream);
  }
  uint64_t start_ns = 0;
  uint64_t end_ns = 0;
  timestamp(&start_ns);
  keep(to);
  timestamp(&end_ns);
  const std::lock_guard lock(mutex);
  kept.pauses.push_back({start_ns, end_ns - start_ns});
}

}  // namespace

bool start_keeping_copies(const char* cupti_library) {
  void* cupti = dlopen(cupti_library, RTLD_NOW);
  void* driver = dlopen("libcuda.so.1", RTLD_NOW);
  decltype(&cuptiSubscribe) subscribe = nullptr;
  decltype(&cuptiEnableCallback) enable = nullptr;
  CUpti_SubscriberHandle subscriber = nullptr;
  return load_symbol(cupti, "cuptiGetTimestamp", timestamp) &&
         load_symbol(cupti, "cuptiSubscribe", subscribe) &&
         load_symbol(cupti, "cuptiEnableCallback", enable) &&
         load_symbol(driver, "cuPointerGetAttribute", pointer_attribute) &&
         load_symbol(driver, "cuStreamIsCapturing", is_capturing) &&
         load_symbol(driver, "cuLaunchHostFunc", launch_host_function) &&
         subscribe(&subscriber, on_call, nullptr) == CUPTI_SUCCESS &&
         std::all_of(kWatched.begin(), kWatched.end(), [&](const Watched& watched) {
           return enable(1, subscriber, CUPTI_CB_DOMAIN_DRIVER_API, watched.id) == CUPTI_SUCCESS;
         });
}

KeptCopies take_copies() {
  const std::lock_guard lock(mutex);
  return std::exchange(kept, {});
}

}  // namespace hone::worker
