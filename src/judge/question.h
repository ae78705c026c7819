#pragma once

#include "judge/leeway.h"
#include "judge/tolerance.h"

namespace hone {

struct Sample {
  Tensors inputs;
  Tensors oracle;
  std::optional<Tensors> wide_inputs = {};       // kept only for check.cpp
  std::vector<std::vector<Leeway>> leeway = {};  // for each output, unless check.cpp decides
};

// One case at one precision, with the answers.
struct Question {
  Case at;
  size_t precision_index = 0;
  ElementType precision = ElementType::f32;
  Layout outputs;
  uint64_t seed = 0;
  std::vector<Sample> samples = {};
  std::vector<Tolerance> tolerances = {};  // one for each output
};

// "rows=3 cols=5 (f32, large inputs)"
std::string describe(const Task& task, const Question& question);

// Sets the questions of one precision. Tolerances come last, because what kind of output an array
// is shows only over all of them.
class QuestionSetter {
 public:
  QuestionSetter(const Task& task, TaskCode& code, const JumpFinder& jumps, size_t precision_index);

  // Whether the task names the case, or hone chose it.
  enum class Source { timed, made_up };

  void add(const Case& at, Source source, size_t samples, uint64_t seed);
  // Whether every output so far is one that must be exact.
  bool all_exact() const;
  // In the order of `add`. Appends to `notes` where a tolerance is not calibrated.
  std::vector<Question> finish(std::vector<std::string>& notes);

 private:
  // What all questions show about one output.
  struct Evidence {
    bool saw_error = false;
    bool only_selects = true;
    size_t traced = 0;
  };

  bool is_exact(size_t argument) const;
  // The worst on this kind of input. One sample cannot show that its own error was a lucky draw.
  double erratic_error(const std::string& input_kind, size_t output) const;
  void calibrate(const Question& question, const Sample& sample,
                 std::vector<Calibration>& calibrations);
  void add_sensitivity(const Question& question, const Sample& sample,
                       std::vector<Calibration>& calibrations);

  const Task& task_;
  TaskCode& code_;
  const JumpFinder& jumps_;
  size_t precision_index_;
  std::vector<Question> questions_;
  std::vector<std::vector<Calibration>> calibrations_;  // by question, then by output
  std::vector<Evidence> evidence_;                      // by argument
};

// A question has as many sets of inputs as anyone asks for. Set 0 holds the user's data as it is.
Tensors make_inputs(TaskCode& code, const Question& question, size_t set);
Sample make_sample(const Task& task, TaskCode& code, const JumpFinder& jumps,
                   const Question& question, size_t set);

}  // namespace hone
