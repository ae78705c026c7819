#pragma once

#include "judge/exam.h"
#include "util/random.h"

namespace hone {

// A compiled kernel, ready to be run.
struct Entrant {
  std::vector<std::string> libraries;  // one for each precision
  Launch launch = Launch::graph;
  double patience_seconds = 0;  // for loading it, and for a call at any shape
};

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
  // The median of as many calls as fit the budget. The last is checked; with `Watch::closely`, so
  // are the first and one that the kernel cannot foresee.
  enum class Watch { last_call, closely };
  Outcome<Measurement> time(const Question& question, double budget_us, Watch watch);

 private:
  struct Answers {
    std::vector<double> microseconds;
    double rel_error = 0;
    std::optional<size_t> first_wrong_call = {};
    std::string complaint = {};
  };

  Outcome<void> bind(const Question& question);
  Outcome<Answers> execute(const Question& question, const Execute& request,
                           double extra_seconds = 0, const Tensors* third_set = nullptr);
  Outcome<double> time_unseen_inputs(const Question& question, double seen_us);
  Outcome<Answers> answer(const Question& question, uint32_t calls);
  std::string locate(const Question& question, const std::string& what) const;

  const Task& task_;
  Exam& exam_;
  WorkerProcess& worker_;
  const SharedMemory& answers_;
  Entrant entrant_;
  Random random_;
};

}  // namespace hone
