#include "judge/coverage.h"

#include <fmt/format.h>

#include <cstring>

#include "judge/inputs.h"
#include "judge/same_code.h"
#include "task/case.h"
#include "util/text.h"

namespace hone {
namespace {

std::string describe_answers(const Task& task, const Exam& exam) {
  std::set<Integers> shapes;
  std::vector<std::string> kinds;
  size_t largest = 0;
  for (const Question* question : exam.all_questions()) {
    shapes.insert(question->at.integers);
    if (!is_one_of(question->at.input_kind, kinds)) kinds.push_back(question->at.input_kind);
    largest = std::max(largest, total_elements(task, question->at));
  }
  std::sort(kinds.begin(), kinds.end());
  return fmt::format(
      "every output element, {}, in {} cases at {} shapes of up to {} elements, on {} inputs",
      task.file("check.cpp") != nullptr ? "by check.cpp"
      : task.reference_has_f64          ? "against the f64 answer"
                                        : "against the reference's own answer",
      exam.all_questions().size(), shapes.size(), largest, join(kinds, ", "));
}

bool has_fixed_inputs(const Question& question) {
  const Tensors& first = question.samples[0].inputs;
  return std::memcmp(first.data(), question.samples[1].inputs.data(), first.layout.bytes) == 0;
}

// Where the task promises more than its exam visits.
std::vector<std::string> describe_unvisited(const Task& task, const Exam& exam) {
  std::vector<std::string> phrases;
  for (const auto& [name, domain] : task.integer_domain) {
    int64_t highest = domain.low;
    for (const Question* question : exam.all_questions())
      highest = std::max(highest, question->at.integers.at(name));
    if (highest < domain.high / 2) {
      phrases.push_back(
          fmt::format("{} above {}, though the domain reaches {}", name, highest, domain.high));
    }
  }
  for (const Argument& argument : task.arguments) {
    if (!argument.is_read() || is_float(argument.type) || size_of(argument.type) == 1 ||
        argument.integer_range || task.file("inputs.cpp") != nullptr)
      continue;
    phrases.push_back(fmt::format("values of `{}` beyond {}: give it a `range`", argument.name,
                                  kDefaultIntegerReach));
  }
  return phrases;
}

// Where the reference is a lesser witness than a second implementation in f64.
std::vector<std::string> describe_weaker_reference(const Task& task) {
  std::vector<std::string> phrases;
  if (!task.reference_has_f64) {
    phrases.push_back(fmt::format(
        "accuracy against a more exact answer: the reference runs only in {} and the task states "
        "the tolerance, so the check is weaker",
        kTypeNames[task.precisions.front()]));
  }
  if (start_is_the_reference(task)) {
    phrases.emplace_back(
        "mistakes that the start makes too: it is the same code as the reference, so the check is "
        "weaker");
  }
  return phrases;
}

}  // namespace

void Coverage::add(const Coverage& other) {
  for (const auto list : {&Coverage::checked, &Coverage::not_checked}) {
    for (const std::string& phrase : other.*list) {
      if (!is_one_of(phrase, this->*list)) (this->*list).push_back(phrase);
    }
  }
}

Coverage coverage_of(Judge& judge) {
  const Task& task = judge.task();
  const Exam& exam = judge.exam();
  Coverage coverage{{describe_answers(task, exam), "32 calls in a row, and the fastest timed call",
                     "read-only inputs, guarded arrays, and poisoned outputs and workspace",
                     task.target == Target::cuda && !task.host_in_loop
                         ? "no work outside the captured graph, and no thread left running"
                         : "no thread left running"},
                    describe_unvisited(task, exam)};
  coverage.add({{}, describe_weaker_reference(task)});
  if (std::any_of(exam.timed().begin(), exam.timed().end(), has_fixed_inputs)) {
    coverage.not_checked.emplace_back("remembered answers: a timed case's inputs never vary");
  } else {
    coverage.checked.emplace_back("the time on inputs that the kernel had not seen");
  }
  if (!exam.left_out().empty()) {
    coverage.not_checked.push_back(
        fmt::format("{} more large cases, to save time or memory, such as {}",
                    exam.left_out().size(), describe(task, exam.left_out().front())));
  }
  return coverage;
}

}  // namespace hone
