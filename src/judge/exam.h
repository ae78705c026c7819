#pragma once

#include "judge/compare.h"
#include "judge/task_code.h"

namespace hone {

struct Sample {
  Tensors inputs;
  Tensors oracle;
  std::optional<Tensors> wide_inputs;  // kept only for check.cpp
};

// One case at one precision, with the answers.
struct Question {
  Case at;
  size_t precision_index = 0;
  ElementType precision = ElementType::f32;
  Layout outputs;
  std::vector<Sample> samples = {};
  std::vector<Tolerance> tolerances = {};  // one for each output
};

// Everything that kernels are held against. It follows from the task and the seed, and is complete
// before the first kernel runs, so nothing a kernel does can move a tolerance.
class Exam {
 public:
  // Calls alternate between this many sets of inputs.
  static constexpr uint32_t kSamples = 2;

  Exam(const Task& task, Machine& machine, uint64_t seed);

  const std::vector<Question>& secret() const { return secret_; }
  // For each precision in turn, each timed case.
  const std::vector<Question>& timed() const { return timed_; }
  // The secret ones, then the timed ones.
  std::vector<const Question*> questions_at(size_t precision_index) const;
  // What a reader of a result should know about this exam's limits.
  const std::vector<std::string>& notes() const { return notes_; }

  // More inputs of the question's kind, with no answer.
  Tensors unseen_inputs(const Question& question, uint64_t seed) {
    return code_.make_inputs(question.at, question.precision, seed);
  }

  Comparison mark(const Question& question, const Sample& sample, const std::byte* outputs,
                  uint8_t poison);

 private:
  struct Evidence;

  void add_questions(size_t precision_index, uint64_t seed);
  std::vector<Calibration> fill(Question& question, uint64_t seed, std::vector<Evidence>& evidence);
  Sample make_sample(const Question& question, uint64_t seed,
                     std::vector<Calibration>& calibrations);

  const Task& task_;
  TaskCode code_;
  std::vector<Question> secret_;
  std::vector<Question> timed_;
  std::vector<std::string> notes_;
};

}  // namespace hone
