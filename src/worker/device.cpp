#include "worker/device.h"

#include <fmt/format.h>

namespace hone::worker {

void check_slack(const std::string& name, const std::byte* front, const std::byte* back,
                 size_t back_bytes, uint8_t poison) {
  for (size_t i = 0; i < back_bytes; ++i) {
    if (back[i] == std::byte{poison}) continue;
    throw Rejected(Status::wrong,
                   fmt::format("it wrote out of bounds, at byte {} past the end of `{}`", i, name));
  }
  for (size_t i = 1; i <= kFrontSlackBytes; ++i) {
    if (front[kFrontSlackBytes - i] == std::byte{poison}) continue;
    throw Rejected(
        Status::wrong,
        fmt::format("it wrote out of bounds, at byte {} before the start of `{}`", i, name));
  }
}

#ifndef HONE_WITH_CUDA
std::unique_ptr<Device> make_cuda_device() {
  throw MachineError(
      "this hone was built without the CUDA toolkit: install it (scripts/install-cuda), then "
      "run scripts/build");
}

std::unique_ptr<Device> make_exact_cuda_device() { return make_cuda_device(); }
#endif

}  // namespace hone::worker
