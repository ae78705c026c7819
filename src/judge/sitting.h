#pragma once

#include "judge/exam.h"
#include "util/random.h"

namespace hone {

// A compiled kernel, ready to be run.
struct Entrant {
  std::vector<std::string> libraries;  // one for each precision
  Launch launch = Launch::graph;
  bool may_use_libraries = false;
  double patience_seconds = 0;  // for loading it, and for a call at any shape
};

// What a request to the worker came to.
struct Answers {
  std::vector<double> microseconds = {};
  double rel_error = 0;
  std::optional<size_t> first_wrong_call = {};
  std::string complaint = {};
  std::vector<KernelRun> kernels = {};  // of the last call
};

// Inputs whose answer the exam does not have yet, and where the outputs are to be kept.
struct UnseenSet {
  const Tensors& inputs;
  const Tensors& outputs;
};

// The first is NaN in every float type. As an integer it is -1, which may be the right answer.
constexpr std::array<uint8_t, 2> kPoisons = {0xFF, 0x7F};

// A kernel's answers to an exam's questions, in one worker.
class Sitting {
 public:
  // `answers` is where outputs arrive. It must hold answer_bytes(exam), all zero, and is left so.
  Sitting(const Task& task, Exam& exam, WorkerProcess& worker, const SharedMemory& answers,
          Entrant entrant);

  static size_t answer_bytes(const Exam& exam);

  // Many calls at one small shape for each precision, all checked.
  Outcome<void> endure();
  // `calls` checked calls at each secret shape.
  Outcome<void> answer_secret_questions(uint32_t calls);
  Outcome<void> answer_swept_questions();
  Outcome<void> answer_once(const Question& question);

  // The steps of the above, for timing.
  Exam& exam() const { return exam_; }
  Outcome<void> bind(const Question& question);
  // Marks the calls that are kept. `unseen` is the set after the question's own.
  Outcome<Answers> execute(const Question& question, const Execute& request,
                           double extra_seconds = 0, const UnseenSet* unseen = nullptr);
  std::string locate(const Question& question, const std::string& what) const;

  Target target() const { return task_.target; }

 private:
  Outcome<Answers> answer(const Question& question, uint32_t calls);

  const Task& task_;
  Exam& exam_;
  WorkerProcess& worker_;
  const SharedMemory& answers_;
  Entrant entrant_;
};

}  // namespace hone
