#pragma once

// What this machine can do for a draft. A task is often written where there is no GPU.

#include "judge/machine.h"

namespace hone {

// No shape, size or range mends this one.
class Unbuildable : public UsageError {
 public:
  using UsageError::UsageError;
};

class Facilities {
 public:
  enum class Gpu { use, ignore };
  explicit Facilities(Gpu gpu = Gpu::use) : gpu_sought_(gpu == Gpu::ignore) {}

  // Null if there is none.
  Machine* gpu();
  Machine& cpu();

  // Each is empty if the code builds, or if this machine lacks its compiler.
  std::string reference_errors(const Task& task);
  std::string kernel_errors(const Task& task, const std::string& source);
  bool has_nvcc() { return builder_for(Language::cuda) != nullptr; }

  // Of a C, C++ or Fortran reference on the CPU, or of one in CUDA.
  static Recipe reference_recipe(const Task& task, ElementType real);

 private:
  Builder* builder_for(Language language);
  std::string errors_of(const std::vector<Recipe>& recipes);

  bool gpu_sought_;
  std::optional<Machine> gpu_;
  std::optional<Machine> cpu_;
  std::optional<Builder> without_gpu_;
};

}  // namespace hone
