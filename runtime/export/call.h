// One call of an operator: checks that its tensors are what the kernel was judged on, and makes the
// outputs and the workspace. It uses few of PyTorch's headers, which keeps the build short.
#ifndef HONE_EXPORT_CALL_H
#define HONE_EXPORT_CALL_H

#include <ATen/core/Tensor.h>
#include <ATen/ops/empty.h>
#include <ATen/ops/from_blob.h>
#include <c10/core/DeviceGuard.h>
#include <torch/csrc/autograd/autograd_not_implemented_fallback.h>
#include <torch/library.h>

#include <mutex>
#include <new>
#include <string>
#include <vector>

// Two exports of different ages may be loaded together.
namespace {

class HoneCall {
 public:
  // `outputs` may be empty, and then they are allocated.
  HoneCall(const char* name, at::DeviceType device, at::TensorList outputs)
      : name_(name), device_(device), given_(outputs) {}

  // What must hold before sizes are read. The first tensor decides the device.
  void admit(const char* name, const at::Tensor& tensor, int64_t rank) {
    TORCH_CHECK(tensor.device().type() == device_.type(), name_, ": ", name, " is on ",
                tensor.device(), ", but must be on ", device_);
    if (!guard_.current_device()) guard_.reset_device(device_ = tensor.device());
    TORCH_CHECK(tensor.device() == device_, name_, ": ", name, " is on ", tensor.device(),
                ", but the first tensor is on ", device_);
    TORCH_CHECK(tensor.dim() == rank, name_, ": ", name, " has ", tensor.dim(),
                " dimensions, but must have ", rank);
    TORCH_CHECK(tensor.layout() == at::kStrided && tensor.is_contiguous(), name_, ": ", name,
                " is not contiguous; pass ", name, ".contiguous()");
  }

  template <typename T>
  const T* in(const char* name, const at::Tensor& tensor, at::ScalarType type,
              at::IntArrayRef shape) {
    return static_cast<const T*>(bind({name, tensor, tensor, false}, type, shape));
  }

  template <typename T>
  T* inout(const char* name, const at::Tensor& tensor, at::ScalarType type, at::IntArrayRef shape) {
    return static_cast<T*>(bind({name, tensor, tensor, true}, type, shape));
  }

  template <typename T>
  T* out(const char* name, at::ScalarType type, at::IntArrayRef shape) {
    results_.push_back(given_.empty() ? allocate(shape, type) : given_.at(results_.size()));
    admit(name, results_.back(), static_cast<int64_t>(shape.size()));
    return inout<T>(name, results_.back(), type, shape);
  }

  void* workspace(size_t bytes) {
    if (bytes == 0) return nullptr;
    workspace_ = allocate({static_cast<int64_t>(bytes)}, at::kByte);
    return workspace_.data_ptr();
  }

  // A kernel's `prepare` is given no data, so it is free to overwrite what the kernel writes.
  template <typename Prepare>
  void prepare(const Prepare& prepare) {
    std::vector<std::pair<at::Tensor, at::Tensor>> saved;
    for (const Array& array : arrays_) {
      if (array.is_written) saved.emplace_back(array.used, array.used.clone());
    }
    check(prepare());
    for (const auto& [tensor, before] : saved) tensor.copy_(before);
  }

  void check(const char* error) const { TORCH_CHECK(error == nullptr, name_, ": ", error); }

  void finish(const char* error) const {
    check(error);
    for (const Array& array : arrays_) {
      if (!array.is_written) continue;
      if (!array.used.is_same(array.given)) array.given.copy_(array.used);
      // So that autograd notices if it had saved the old values.
      if (!array.given.is_inference()) array.given.unsafeGetTensorImpl()->bump_version();
    }
  }

  at::Tensor result(size_t index) const { return results_.at(index); }
  at::Device device() const { return device_; }

  // Equal for calls with the same addresses and scalars.
  template <typename... Values>
  static std::string key(const Values&... values) {
    return (std::string(reinterpret_cast<const char*>(&values), sizeof values) + ...);
  }

 private:
  static constexpr size_t kAlignment = 256;

  struct Array {
    const char* name;
    at::Tensor given;
    at::Tensor used;  // the same, or an aligned copy
    bool is_written;
  };

  static uintptr_t address(const at::Tensor& tensor) {
    return reinterpret_cast<uintptr_t>(tensor.const_data_ptr());
  }

  static bool overlap(const at::Tensor& one, const at::Tensor& other) {
    return std::max(address(one), address(other)) <
           std::min(address(one) + one.nbytes(), address(other) + other.nbytes());
  }

  at::Tensor allocate(at::IntArrayRef shape, at::ScalarType type) const {
    const auto options = at::TensorOptions(type).device(device_);
    if (!device_.is_cpu()) return at::empty(shape, options);
    const auto count = static_cast<size_t>(c10::multiply_integers(shape));
    void* memory = ::operator new (count* c10::elementSize(type), std::align_val_t{kAlignment});
    return at::from_blob(
        memory, shape, [](void* data) { ::operator delete (data, std::align_val_t{kAlignment}); },
        options);
  }

  void* bind(Array array, at::ScalarType type, at::IntArrayRef shape) {
    const at::Tensor& tensor = array.given;
    TORCH_CHECK(tensor.scalar_type() == type, name_, ": ", array.name, " has dtype ",
                tensor.scalar_type(), ", but must have ", type);
    TORCH_CHECK(tensor.sizes() == shape, name_, ": ", array.name, " has shape ", tensor.sizes(),
                ", but must have ", shape);
    for (const Array& other : arrays_) {
      TORCH_CHECK(!(array.is_written || other.is_written) || !overlap(tensor, other.given), name_,
                  ": ", array.name, " overlaps ", other.name, ", and one of them is written");
    }
    if (address(tensor) % kAlignment != 0) {
      // On the CPU even a new tensor is only aligned to 64 bytes, so a caller has no cure.
      TORCH_CHECK(device_.is_cpu(), name_, ": ", array.name, " is not aligned to 256 bytes; pass ",
                  array.name, ".clone()");
      array.used = allocate(shape, type).copy_(tensor);
    }
    arrays_.push_back(array);
    return array.is_written ? array.used.data_ptr()
                            : const_cast<void*>(array.used.const_data_ptr());
  }

  const char* name_;
  at::Device device_;
  c10::OptionalDeviceGuard guard_;
  at::TensorList given_;
  std::vector<Array> arrays_;
  std::vector<at::Tensor> results_;
  at::Tensor workspace_;
};

}  // namespace

#endif
