#include <cstdlib>
#include <cstring>

#include "worker/device.h"
#include "worker/kernel.h"

namespace hone::worker {
namespace {

// Arrays come from the heap, where AddressSanitizer knows their ends to the byte.
class ExactCpuDevice : public Device {
 public:
  DeviceFacts facts() const override { return {}; }
  void open(const Open& /*request*/) override {}

  void bind(const Bind& request) override {
    kernel_.reset();
    arrays_.clear();
    kernel_.emplace(request);
    for (const Slot& slot : kernel_->slots()) {
      void* array = nullptr;
      if (slot.role != Role::scalar) {
        if (posix_memalign(&array, kArrayAlignment, slot.bytes) != 0) throw std::bad_alloc();
        kernel_->set_address(arrays_.size(), array);
      }
      arrays_.emplace_back(array, &std::free);
    }
    kernel_->prepare();
  }

  double call(const Execute& /*request*/, const Call& /*call*/,
              const SharedMemory& inputs) override {
    for (size_t i = 0; i < arrays_.size(); ++i) {
      const Slot& slot = kernel_->slots()[i];
      if (slot.is_read())
        std::memcpy(arrays_[i].get(), inputs.data() + slot.input_offset, slot.bytes);
    }
    kernel_->run();
    return 0;
  }

  void deliver(std::byte* outputs) override {
    kernel_->for_each_output([&](size_t index, const Slot& slot) {
      std::memcpy(outputs + slot.output_offset, arrays_[index].get(), slot.bytes);
    });
  }

 private:
  std::vector<std::unique_ptr<void, decltype(&std::free)>> arrays_;  // by slot; null for a scalar
  std::optional<Kernel> kernel_;
};

}  // namespace

std::unique_ptr<Device> make_exact_cpu_device() { return std::make_unique<ExactCpuDevice>(); }

}  // namespace hone::worker
