#pragma once

// The CUDA driver, loaded at run time so that the worker also starts where there is none.

#include <cuda.h>

#include <string>

namespace hone::worker {

// cuda.h maps many of these names to versioned ones, and the macros below follow that mapping.
// clang-format off
#define HONE_DRIVER_FUNCTIONS(X) \
  X(cuInit) X(cuDriverGetVersion) X(cuGetErrorString) \
  X(cuDeviceGet) X(cuDeviceGetName) X(cuDeviceGetUuid) X(cuDeviceGetAttribute) X(cuDeviceTotalMem) \
  X(cuDevicePrimaryCtxRetain) X(cuCtxSetCurrent) X(cuCtxSynchronize) X(cuCtxResetPersistingL2Cache) \
  X(cuCtxGetLimit) \
  X(cuMemAlloc) X(cuMemFree) X(cuMemsetD8Async) X(cuPointerGetAttribute) X(cuMemHostRegister) \
  X(cuMemcpyHtoDAsync) X(cuMemcpyDtoHAsync) X(cuMemcpyDtoDAsync) \
  X(cuMemGetAllocationGranularity) X(cuMemCreate) X(cuMemRelease) X(cuMemAddressReserve) \
  X(cuMemAddressFree) X(cuMemMap) X(cuMemUnmap) X(cuMemSetAccess) \
  X(cuStreamCreate) X(cuStreamBeginCapture) X(cuStreamEndCapture) \
  X(cuGraphGetNodes) X(cuGraphNodeGetType) X(cuGraphMemcpyNodeGetParams) \
  X(cuGraphInstantiateWithFlags) X(cuGraphUpload) X(cuGraphLaunch) X(cuGraphDestroy) \
  X(cuGraphExecDestroy) X(cuEventCreate) X(cuEventRecord) X(cuEventElapsedTime)
// clang-format on

struct Driver {
// NOLINTNEXTLINE(bugprone-macro-parentheses): the argument is a declarator
#define HONE_DECLARE(name) decltype(&::name) name = nullptr;
  HONE_DRIVER_FUNCTIONS(HONE_DECLARE)
#undef HONE_DECLARE
};

// Loads and initialises the driver on first use.
const Driver& driver();

CUdevice first_device();
void create_context();

// The stream of the worker's own copies, and the one a kernel is captured on.
CUstream work_stream();

std::string describe(CUresult result);
// For steps before any kernel has been loaded: a failure is the machine's.
void require(CUresult result, const char* step);
// For all later steps: a failure is the kernel's. If the device is at fault, the next worker's
// first steps fail too, and say so.
void check(CUresult result);
// Waits for all streams.
void synchronize();

}  // namespace hone::worker
