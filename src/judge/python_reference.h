#pragma once

#include "judge/machine.h"
#include "judge/python_process.h"
#include "judge/tensors.h"

namespace hone {

// A task's reference.py, on the task's own device. If it fails, the task is bad: a UsageError.
class PythonReference {
 public:
  PythonReference(const Task& task, Machine& machine);

  // Refuses one that is random or ignores its input. Both sets of inputs have this `real`.
  void vet(const Case& at, ElementType real, const Tensors& inputs, const Tensors& other_inputs);
  void run(const Case& at, ElementType real, const Tensors& inputs, const Tensors& outputs);

  struct EagerTime {
    double us = 0;
    std::string method;
  };
  // As the file is written, on the types of `inputs`. Fails where PyTorch cannot run on them.
  Result<EagerTime> time_eagerly(const Case& at, const Tensors& inputs);

  // On a GPU, the others keep the device until this is called.
  void release_device();

 private:
  Json request_for(std::string_view action, const Case& at, const Tensors& inputs) const;
  void require(Json request, const Case& at, ElementType real, const std::vector<int>& attached);
  void take_turn();

  const Task& task_;
  Machine& machine_;
  std::optional<FileLock> turn_;  // outlives the process
  PythonProcess process_;
};

}  // namespace hone
