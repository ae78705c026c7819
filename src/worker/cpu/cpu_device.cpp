#include <fmt/format.h>

#include <cstring>

#include "compile/toolchain.h"
#include "util/clock.h"
#include "util/parallel.h"
#include "worker/cpu/host_buffer.h"
#include "worker/device.h"
#include "worker/host_rules.h"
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
    find_symbol(request.library, kCallSymbol);
    loads_ = request.may_use_libraries ? std::nullopt : std::optional(library_loads());
    kernel_.emplace(request);
    for (const Slot& slot : kernel_->slots()) {
      auto& buffer = buffers_.emplace_back();
      if (slot.role == Role::scalar) continue;
      buffer = std::make_unique<HostBuffer>(slot.name, slot.bytes);
      kernel_->set_address(buffers_.size() - 1, buffer->data());
    }
    kernel_->prepare();
  }

  double call(const Execute& /*request*/, const Call& call, const SharedMemory& inputs) override {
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
    if (loads_) require_no_stray_thread();
    for (size_t i = 0; i < slots.size(); ++i) {
      if (slots[i].is_written()) buffers_[i]->check_slack(call.poison);
      // Host code can lift the write protection.
      if (call.keep_at && slots[i].role == Role::in &&
          std::memcmp(buffers_[i]->data(), inputs.data() + slots[i].input_offset, slots[i].bytes) !=
              0) {
        throw Rejected(Status::wrong,
                       fmt::format("it changed the read-only input `{}`", slots[i].name));
      }
    }
    return microseconds;
  }

  void deliver(std::byte* outputs) override {
    kernel_->for_each_output([&](size_t index, const Slot& slot) {
      std::memcpy(outputs + slot.output_offset, buffers_[index]->data(), slot.bytes);
    });
  }

  void end_request() override {
    require_no_hidden_thread();
    if (loads_ && *loads_ != library_loads()) {
      throw Rejected(Status::invalid, "it loads a library at run time. Write the algorithm itself");
    }
  }

 private:
  std::vector<std::unique_ptr<HostBuffer>> buffers_;  // by slot; null for a scalar
  std::optional<Kernel> kernel_;
  std::optional<unsigned long long> loads_;  // once the kernel was loaded, if it may load no more
};

}  // namespace

std::unique_ptr<Device> make_cpu_device() { return std::make_unique<CpuDevice>(); }

}  // namespace hone::worker
