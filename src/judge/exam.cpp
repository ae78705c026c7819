#include "judge/exam.h"

#include <fmt/format.h>

#include <limits>

#include "judge/shapes.h"
#include "task/case.h"
#include "util/open_file_limit.h"
#include "util/random.h"
#include "util/stages.h"

namespace hone {
namespace {

// By rigour. All but the first are for the near-timed questions.
struct Budget {
  size_t swept_cases;
  double seconds;
  double memory_share;
  double most_bytes;
};
constexpr std::array<Budget, 2> kBudgets = {{{48, 6, 0.25, 6e9}, {200, 60, 0.4, 48e9}}};
// Above this, ordinary rigour spares data movement the further kinds of input: it is no harder on
// some values than on others.
constexpr size_t kCheapElements = size_t{1} << 24;

constexpr size_t kFirstUnseenSet = 100;
// An unseen set had no part in the calibration, and only has to show that the work was done.
constexpr double kUnseenLenience = 4;

double near_timed_bytes(const Budget& budget) {
  return std::min(budget.most_bytes,
                  budget.memory_share * static_cast<double>(physical_memory_bytes()));
}

double bytes_kept_for(const Task& task, const Case& at) {
  return static_cast<double>(total_elements(task, at) * sizeof(double));
}

double bytes_for_timed_cases(const Task& task, size_t precisions) {
  double kept = 0;
  double largest = 0;
  for (const Case& at : task.timed) {
    const auto wide = bytes_kept_for(task, at);
    kept += wide * Exam::kSamples * static_cast<double>(precisions);
    largest = std::max(largest, wide);
  }
  return kept + 2 * largest;
}

void refuse_if_too_large(const Task& task) {
  const double needed = bytes_for_timed_cases(task, task.precisions.size());
  const auto present = static_cast<double>(physical_memory_bytes());
  if (needed <= present) return;
  throw MachineError(fmt::format(
      "the timed cases of {} need about {:.1f} GB of host memory with their f64 answers, and this "
      "machine has {:.1f} GB; time smaller cases",
      task.name, needed / 1e9, present / 1e9));
}

}  // namespace

double most_exam_bytes(const Task& task) {
  return bytes_for_timed_cases(task, 1) + near_timed_bytes(kBudgets.front());
}

Exam::Exam(const Task& task, Machine& machine, uint64_t seed, Rigour rigour)
    : task_(task), code_(task, machine) {
  refuse_if_too_large(task);
  raise_open_file_limit();  // every set of tensors is one, here and in the workers
  std::vector<Case> probed = secret_cases(task, ~seed);
  probed.insert(probed.end(), task.timed.begin(), task.timed.end());
  jumps_.emplace(task, code_, probed, ~seed);
  for (size_t i = 0; i < task.precisions.size(); ++i)
    add_questions(i, derive_seed(seed, i), rigour);
  code_.release_device();
  if (secret_.empty()) {
    notes_.emplace_back("only large cases were checked: no small case was found in the domain");
  }
  for (const size_t argument : jumps_->jumping()) {
    notes_.push_back(
        fmt::format("`{}` has jumps, so an element within rounding of one may be on either side",
                    task.arguments[argument].name));
  }
}

std::vector<const Question*> Exam::questions_at(size_t precision_index) const {
  std::vector<const Question*> found;
  for (const auto* questions : {&secret_, &timed_}) {
    for (const Question& question : *questions) {
      if (question.precision_index == precision_index) found.push_back(&question);
    }
  }
  return found;
}

std::vector<const Question*> Exam::all_questions() const {
  std::vector<const Question*> found;
  for (const auto* questions : {&secret_, &swept_, &timed_, &near_timed_}) {
    for (const Question& question : *questions) found.push_back(&question);
  }
  return found;
}

void Exam::add_questions(size_t precision_index, uint64_t seed, Rigour rigour) {
  QuestionSetter setter(task_, code_, *jumps_, precision_index);
  Random random(~seed);
  const Budget& budget = kBudgets.at(static_cast<size_t>(rigour));
  std::vector<std::vector<Question>*> lists;  // where each question belongs
  const auto add = [&](std::vector<Question>& list, const Case& at, size_t samples, uint64_t from) {
    using Source = QuestionSetter::Source;
    setter.add(at, &list == &timed_ ? Source::timed : Source::made_up, samples, from);
    lists.push_back(&list);
  };
  const std::vector<Case> secret = secret_cases(task_, seed);
  for (const Case& at : secret) add(secret_, at, kSamples, random.next());
  for (const Case& at : swept_cases(task_, secret, budget.swept_cases, seed))
    add(swept_, at, 1, random.next());
  const Stopwatch timed_watch;
  for (const Case& at : task_.timed) add(timed_, at, kSamples, random.next());

  const auto precisions = static_cast<double>(task_.precisions.size());
  const Deadline deadline(budget.seconds / precisions);
  double bytes_left = near_timed_bytes(budget) / precisions;
  const double seconds_each =
      timed_watch.seconds() / static_cast<double>(kSamples * task_.timed.size());
  size_t offered = 0;
  for (const Case& at : near_timed_cases(task_, secret, seed)) {
    const bool spared = rigour == Rigour::ordinary && ++offered > task_.timed.size() &&
                        total_elements(task_, at) > kCheapElements && setter.all_exact();
    const uint64_t question_seed = random.next();
    if (spared || seconds_each > deadline.seconds_left() ||
        bytes_kept_for(task_, at) > bytes_left) {
      left_out_.push_back({at, precision_index, task_.precisions[precision_index], {}});
      continue;
    }
    bytes_left -= bytes_kept_for(task_, at);
    add(near_timed_, at, 1, question_seed);
  }

  size_t index = 0;
  for (Question& question : setter.finish(notes_)) lists[index++]->push_back(std::move(question));
}

Tensors Exam::unseen_inputs(const Question& question, size_t set) {
  return make_inputs(code_, question, kFirstUnseenSet + set);
}

bool Exam::needs_device_to_mark(const Question& question, size_t set) const {
  return code_.reference_needs_device() && !unseen_.contains({&question, set});
}

Comparison Exam::mark_unseen(const Question& question, size_t set, const std::byte* outputs,
                             uint8_t poison) {
  auto found = unseen_.find({&question, set});
  if (found == unseen_.end()) {
    found = unseen_
                .emplace(std::pair(&question, set),
                         make_sample(task_, code_, *jumps_, question, kFirstUnseenSet + set))
                .first;
    code_.release_device();
  }
  Comparison marked = mark(question, found->second, outputs, poison, kUnseenLenience);
  if (total_elements(task_, question.at) > kCheapElements && set > 0) unseen_.erase(found);
  return marked;
}

Comparison Exam::mark(const Question& question, const Sample& sample, const std::byte* outputs,
                      uint8_t poison, double lenience) {
  const Stage stage("comparing");
  // Where check.cpp decides, any finite value gets as far as that; NaN and infinity do not.
  constexpr double kAnything = std::numeric_limits<double>::infinity();
  constexpr Tolerance kFiniteOnly{kAnything, kAnything};
  Comparison worst;
  for (size_t i = 0; i < question.outputs.arrays.size(); ++i) {
    const Array& got = question.outputs.arrays[i];
    if (code_.has_check() && !is_float(got.type)) continue;
    const Argument& argument = task_.arguments[got.argument];
    Comparison one =
        compare({argument.name, shape_at(argument, question.at), got, outputs,
                 sample.oracle.layout.arrays[i], sample.oracle.data(), poison,
                 code_.has_check() ? nullptr : &sample.leeway[i]},
                code_.has_check() ? kFiniteOnly : question.tolerances[i].times(lenience));
    if (!one.complaint.empty()) return one;
    worst.rel_error = std::max(worst.rel_error, one.rel_error);
  }
  if (code_.has_check()) {
    worst.complaint =
        code_.run_check(question.at, question.precision, *sample.wide_inputs,
                        convert(question.outputs, outputs, sample.oracle.layout), sample.oracle);
    // More sentences may follow.
    if (worst.complaint.ends_with('.')) worst.complaint.pop_back();
  }
  return worst;
}

}  // namespace hone
