#pragma once

#include <map>

#include "judge/machine.h"
#include "judge/tensors.h"

namespace hone {

class PythonReference;

// Runs a task's reference, inputs.cpp and check.cpp, in workers that never load a candidate.
// If that code fails to build or crashes, the task is bad: a UsageError.
class TaskCode {
 public:
  TaskCode(const Task& task, Machine& machine);
  ~TaskCode();

  bool has_check() const { return task_.file("check.cpp") != nullptr; }

  bool reference_needs_device() const { return reference_language_ == Language::cuda; }

  // The user's own floats are varied a little, or a kernel could know their answer by heart.
  enum class OwnData { as_it_is, varied };
  // Rounded to the precision, so that kernel and oracle see the same values.
  Tensors make_inputs(const Case& at, ElementType precision, uint64_t seed,
                      OwnData own_data = OwnData::as_it_is);
  // `real` is f32 or f64, and the inputs must be of that type. A reference with no f64 form works
  // at its own precision in between.
  Tensors run_reference(const Case& at, ElementType real, const Tensors& inputs);
  // All tensors are with real = double. Returns the complaint, or nothing.
  std::string run_check(const Case& at, ElementType precision, const Tensors& inputs,
                        const Tensors& outputs, const Tensors& oracle);

  // A reference on the GPU keeps it until this is called.
  void release_device();

  // For a task whose reference is in Python. Starts it on first use.
  PythonReference& python();

 private:
  Tensors run_reference_as_built(const Case& at, ElementType real, const Tensors& inputs);
  std::string library(Function function, ElementType real);
  std::string invoke(Function function, ElementType real, const Case& at,
                     std::vector<Operand> operands, const std::vector<int>& attached);
  std::vector<Operand> operands_for(const Case& at, const Layout& inputs,
                                    const Layout* outputs) const;
  Reply expect(Function function, const Case& at, Outcome<Reply> reply) const;
  void run_reference_on_device(const Case& at, ElementType real, const Tensors& inputs,
                               const Tensors& outputs);

  const Task& task_;
  Machine& machine_;
  Language reference_language_;
  std::map<std::pair<Function, ElementType>, std::shared_future<Build>> builds_;
  WorkerProcess host_worker_;
  std::unique_ptr<WorkerProcess> device_worker_;
  std::unique_ptr<PythonReference> python_;
};

}  // namespace hone
