#include <fmt/format.h>

#include <cstring>

#include "compile/toolchain.h"
#include "util/clock.h"
#include "util/parallel.h"
#include "worker/cpu/host_buffer.h"
#include "worker/device.h"
#include "worker/kernel.h"

namespace hone::worker {
namespace {

class CpuDevice : public Device {
 public:
  DeviceFacts facts() const override {
    return {.name = fmt::format("{}, {} cores", processor_name(), core_count()),
            .uuid = "cpu",
            .timer = "wall clock",
            .memory_bytes = physical_memory_bytes()};
  }

  void open(const Open& /*request*/) override {}

  void bind(const Bind& request) override {
    kernel_.reset();
    buffers_.clear();
    kernel_.emplace(request);
    for (const Slot& slot : kernel_->slots()) {
      auto& buffer = buffers_.emplace_back();
      if (slot.role == Role::scalar) continue;
      buffer = std::make_unique<HostBuffer>(slot.name, slot.bytes);
      kernel_->set_address(buffers_.size() - 1, buffer->data());
    }
    kernel_->prepare();
  }

  double call(const Execute& /*request*/, const Call& call, const SharedMemory& inputs,
              const SharedMemory& outputs) override {
    const std::vector<Slot>& slots = kernel_->slots();
    for (size_t i = 0; i < slots.size(); ++i) {
      if (!buffers_[i]) continue;
      buffers_[i]->unlock(call.poison);
      if (slots[i].is_read()) {
        std::memcpy(buffers_[i]->data(), inputs.data() + slots[i].input_offset, slots[i].bytes);
      } else {
        std::memset(buffers_[i]->data(), call.poison, slots[i].bytes);
      }
      if (slots[i].role == Role::in) buffers_[i]->make_read_only();
    }
    const Stopwatch watch;
    kernel_->run();
    const double microseconds = watch.seconds() * 1e6;
    for (size_t i = 0; i < slots.size(); ++i) {
      if (!slots[i].is_written()) continue;
      buffers_[i]->check_slack(call.poison);
      if (!call.keep_at || kernel_->is_workspace(i)) continue;
      std::memcpy(outputs.data() + *call.keep_at + slots[i].output_offset, buffers_[i]->data(),
                  slots[i].bytes);
    }
    return microseconds;
  }

 private:
  std::vector<std::unique_ptr<HostBuffer>> buffers_;  // by slot; null for a scalar
  std::optional<Kernel> kernel_;
};

}  // namespace

std::unique_ptr<Device> make_cpu_device() { return std::make_unique<CpuDevice>(); }

}  // namespace hone::worker
