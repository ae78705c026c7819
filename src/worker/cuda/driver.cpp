#include "worker/cuda/driver.h"

#include <dlfcn.h>
#include <fmt/format.h>

#include "worker/device.h"

namespace hone::worker {
namespace {

template <typename Pointer>
void load_function(void* library, const char* name, Pointer& function) {
  function = reinterpret_cast<Pointer>(dlsym(library, name));
  if (function != nullptr) return;
  throw MachineError(fmt::format(
      "the NVIDIA driver lacks {}: update it, or build hone with a toolkit as old as it is", name));
}

Driver load_driver() {
  void* library = dlopen("libcuda.so.1", RTLD_NOW | RTLD_GLOBAL);
  if (library == nullptr) {
    throw MachineError("there is no GPU here: the NVIDIA driver (libcuda.so.1) is not installed");
  }
  Driver loaded;
#define HONE_QUOTE(name) #name
#define HONE_LOAD(name) load_function(library, HONE_QUOTE(name), loaded.name);
  HONE_DRIVER_FUNCTIONS(HONE_LOAD)
  if (const CUresult result = loaded.cuInit(0); result != CUDA_SUCCESS) {
    const char* text = "unknown error";
    loaded.cuGetErrorString(result, &text);
    throw MachineError(fmt::format(
        "there is no usable GPU here: {}. Look at nvidia-smi and CUDA_VISIBLE_DEVICES", text));
  }
  return loaded;
}

std::string_view likely_cause(CUresult result) {
  switch (result) {
    case CUDA_ERROR_ILLEGAL_ADDRESS:
      return ". Inputs are read-only, and unmapped memory follows every array: look for a read or "
             "write past the end at this shape, or a write to an input";
    case CUDA_ERROR_MISALIGNED_ADDRESS:
      return ". An array starts on 256 bytes, but its rows need not: a vector access needs a "
             "scalar path for such shapes";
    default:
      return "";
  }
}

}  // namespace

const Driver& driver() {
  static const Driver loaded = load_driver();
  return loaded;
}

CUdevice first_device() {
  CUdevice device = 0;
  require(driver().cuDeviceGet(&device, 0), "open");
  return device;
}

void create_context() {
  CUcontext context = nullptr;
  require(driver().cuDevicePrimaryCtxRetain(&context, first_device()), "create a context");
  require(driver().cuCtxSetCurrent(context), "create a context");
}

CUstream work_stream() { return CU_STREAM_PER_THREAD; }

std::string describe(CUresult result) {
  const char* text = nullptr;
  driver().cuGetErrorString(result, &text);
  return fmt::format("{} (CUDA error {})", text == nullptr ? "unknown" : text,
                     static_cast<int>(result));
}

void require(CUresult result, const char* step) {
  if (result == CUDA_SUCCESS) return;
  throw MachineError(fmt::format("the GPU failed to {}: {}", step, describe(result)));
}

void check(CUresult result) {
  if (result == CUDA_SUCCESS) return;
  throw Rejected(Status::crash, describe(result).append(likely_cause(result)));
}

void synchronize() { check(driver().cuCtxSynchronize()); }

}  // namespace hone::worker
