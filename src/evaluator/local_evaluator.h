#pragma once

#include "evaluator/evaluator.h"

namespace hone {

// What both kinds of task have in common on this machine.
class LocalEvaluator : public Evaluator {
 public:
  LocalEvaluator(const Task& task, Machine& machine, Progress& progress)
      : task_(task), machine_(machine), progress_(progress) {}

  const Task& task() const override { return task_; }

  Platform machine() override {
    const Builder& builder = machine_.builder();
    return {machine_.facts(), builder.toolchain(), builder.architecture(), builder.protections()};
  }

  Card card() override { return measure_card(task_, machine_, progress_); }

  std::vector<std::optional<Floor>> floors() override {
    return Ceilings(machine_, progress_).floors(task_);
  }

 protected:
  const Task& task_;
  Machine& machine_;
  Progress& progress_;
};

}  // namespace hone
