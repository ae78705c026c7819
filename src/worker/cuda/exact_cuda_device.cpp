#include <bit>

#include "worker/cuda/device_buffer.h"
#include "worker/cuda/graph.h"
#include "worker/cuda/timer.h"
#include "worker/device.h"

namespace hone::worker {
namespace {

// For compute-sanitizer, which knows the ends of plain allocations and takes poison for initialised
// data, and for ncu. Neither can share the process with CUPTI.
class ExactCudaDevice : public Device {
 public:
  DeviceFacts facts() const override { return {}; }

  void open(const Open& request) override {
    create_context();
    constexpr size_t kAnyCacheBytes = 256;
    if (!request.evict_library.empty())
      const Timer launches_once(request.evict_library, kAnyCacheBytes);
  }

  void bind(const Bind& request) override {
    kernel_.reset();
    arrays_.clear();
    kernel_.emplace(request);
    for (const Slot& slot : kernel_->slots()) {
      auto& array = arrays_.emplace_back();
      if (slot.role == Role::scalar) continue;
      array = std::make_unique<PlainBuffer>(std::max<size_t>(slot.bytes, 1));
      kernel_->set_address(arrays_.size() - 1, std::bit_cast<void*>(array->address()));
    }
    kernel_->set_stream(work_stream());
    kernel_->prepare();
  }

  double call(const Execute& /*request*/, const Call& /*call*/,
              const SharedMemory& inputs) override {
    for (size_t i = 0; i < arrays_.size(); ++i) {
      const Slot& slot = kernel_->slots()[i];
      if (!slot.is_read() || slot.bytes == 0) continue;
      check(driver().cuMemcpyHtoDAsync(arrays_[i]->address(), inputs.data() + slot.input_offset,
                                       slot.bytes, work_stream()));
    }
    synchronize();
    const char* launch_error = kernel_->run();
    synchronize();
    check_launch(launch_error);
    return 0;
  }

  void deliver(std::byte* outputs) override {
    kernel_->for_each_output([&](size_t index, const Slot& slot) {
      check(driver().cuMemcpyDtoHAsync(outputs + slot.output_offset, arrays_[index]->address(),
                                       slot.bytes, work_stream()));
    });
    synchronize();
  }

 private:
  std::vector<std::unique_ptr<PlainBuffer>> arrays_;  // by slot; null for a scalar
  std::optional<Kernel> kernel_;
};

}  // namespace

std::unique_ptr<Device> make_exact_cuda_device() { return std::make_unique<ExactCudaDevice>(); }

}  // namespace hone::worker
