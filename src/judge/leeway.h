#pragma once

// An output with jumps, such as a rounding, a threshold or an index of the largest, is right on
// either side of a jump that lies within rounding of the inputs. hone finds those elements without
// the task's help: it nudges the inputs both ways, and sees which answers jump.

#include "judge/inputs.h"
#include "judge/task_code.h"

namespace hone {

// Beside the oracle's value, this element may take any from `low` to `high`.
struct Leeway {
  size_t index = 0;
  double low = 0;
  double high = 0;
};

// `leeway` is sorted by index.
bool allows(const std::vector<Leeway>& leeway, size_t index, double value);

// The epsilon that kernels compute with: for 16-bit types, that of f32.
double working_epsilon(ElementType precision);

class JumpFinder {
 public:
  // Tries the reference at some of `cases`, to learn which outputs jump at all.
  JumpFinder(const Task& task, TaskCode& code, const std::vector<Case>& cases, uint64_t seed);

  // By argument.
  const std::set<size_t>& jumping() const { return jumping_; }

  // For each output. `inputs` and `oracle` are with real = double.
  std::vector<std::vector<Leeway>> leeway(const Case& at, ElementType precision,
                                          const Tensors& inputs, const Tensors& oracle) const;

  // The oracle for inputs that are each nudged by up to `share`.
  Tensors answer_nudged(const Case& at, const Tensors& inputs, double share, uint64_t seed,
                        NudgeScale scale = NudgeScale::value) const;

 private:
  const Task& task_;
  TaskCode& code_;
  std::set<size_t> jumping_;
};

}  // namespace hone
