#pragma once

#include "judge/compare.h"
#include "judge/question.h"

namespace hone {

// How much time and memory an exam may spend beyond its secret and timed questions.
enum class Rigour { ordinary, final };

// About the most that an ordinary exam on one precision holds in host memory.
double most_exam_bytes(const Task& task);

// Everything that kernels are held against. It follows from the task and the seed, and its
// tolerances are set before the first kernel runs, so nothing a kernel does can move one.
class Exam {
 public:
  // Calls alternate between this many sets of inputs.
  static constexpr uint32_t kSamples = 2;

  Exam(const Task& task, Machine& machine, uint64_t seed, Rigour rigour);

  const std::vector<Question>& secret() const { return secret_; }
  // Many small ones, with one set of inputs each.
  const std::vector<Question>& swept() const { return swept_; }
  // For each precision in turn, each timed case.
  const std::vector<Question>& timed() const { return timed_; }
  // As large as the timed ones, with one set of inputs each; and those that the budget left out.
  const std::vector<Question>& near_timed() const { return near_timed_; }
  const std::vector<Question>& left_out() const { return left_out_; }
  std::vector<const Question*> all_questions() const;
  // The secret ones, then the timed ones.
  std::vector<const Question*> questions_at(size_t precision_index) const;
  // What a reader of a result should know about this exam's limits.
  const std::vector<std::string>& notes() const { return notes_; }

  TaskCode& code() { return code_; }

  Comparison mark(const Question& question, const Sample& sample, const std::byte* outputs,
                  uint8_t poison, double lenience = 1);

  // Further sets of inputs. Few kernels need them, so their answers are computed on demand.
  Tensors unseen_inputs(const Question& question, size_t set);
  bool needs_device_to_mark(const Question& question, size_t set) const;
  Comparison mark_unseen(const Question& question, size_t set, const std::byte* outputs,
                         uint8_t poison);

 private:
  void add_questions(size_t precision_index, uint64_t seed, Rigour rigour);

  const Task& task_;
  TaskCode code_;
  std::optional<JumpFinder> jumps_;
  std::vector<Question> secret_;
  std::vector<Question> swept_;
  std::vector<Question> timed_;
  std::vector<Question> near_timed_;
  std::vector<Question> left_out_;
  std::map<std::pair<const Question*, size_t>, Sample> unseen_;
  std::vector<std::string> notes_;
};

}  // namespace hone
