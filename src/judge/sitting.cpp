#include "judge/sitting.h"

#include <fmt/format.h>

#include <array>
#include <cmath>

#include "judge/failure_pattern.h"
#include "judge/statistics.h"
#include "task/case.h"

namespace hone {
namespace {

constexpr uint32_t kEnduranceCalls = 32;
constexpr double kEnduranceElements = 30000;
constexpr double kLeastTimedCalls = 5;
constexpr double kMostTimedCalls = 60;
// How much slower new inputs must be for their time to count instead, and to reject the kernel. A
// branch predictor learns repeated inputs too, which is no fault of the kernel's.
constexpr double kUnseenCounts = 1.1;
constexpr double kUnseenRejects = 3;
constexpr int kUnseenSets = 5;
// Far slower than any copy, so that moving data never causes a timeout.
constexpr double kBytesPerSecond = 1e8;

// The first is NaN in every float type. As an integer it is -1, which may be the right answer.
constexpr std::array<uint8_t, 2> kPoisons = {0xFF, 0x7F};

const Question* endurance_question(const Task& task, const Exam& exam, size_t precision_index) {
  const auto distance = [&](const Question* question) {
    return std::abs(std::log((static_cast<double>(total_elements(task, question->at)) + 1) /
                             kEnduranceElements));
  };
  const auto questions = exam.questions_at(precision_index);
  return *std::min_element(questions.begin(), questions.end(),
                           [&](const Question* left, const Question* right) {
                             return distance(left) < distance(right);
                           });
}

size_t call_bytes(const Question& question) {
  return question.samples.front().inputs.layout.bytes + question.outputs.bytes;
}

}  // namespace

Sitting::Sitting(const Task& task, Exam& exam, WorkerProcess& worker, const SharedMemory& answers,
                 Entrant entrant)
    : task_(task),
      exam_(exam),
      worker_(worker),
      answers_(answers),
      entrant_(std::move(entrant)),
      random_(fresh_seed()) {}

size_t Sitting::answer_bytes(const Exam& exam) {
  size_t largest = 0;
  for (const auto* questions : {&exam.secret(), &exam.timed()}) {
    for (const Question& question : *questions) largest = std::max(largest, question.outputs.bytes);
  }
  return 2 * largest;  // no request keeps more than two calls
}

std::string Sitting::locate(const Question& question, const std::string& what) const {
  return fmt::format("at {} ({}, {} inputs): {}", describe_scalars(task_, question.at),
                     kTypeNames[question.precision], question.at.input_kind, what);
}

Outcome<void> Sitting::bind(const Question& question) {
  const auto reply =
      worker_.ask(Bind{entrant_.libraries[question.precision_index],
                       slots_for(task_, question.at, question.precision), entrant_.launch},
                  entrant_.patience_seconds);
  if (!reply) return reject(reply.error().status, locate(question, reply.error().reason));
  return {};
}

Outcome<Sitting::Answers> Sitting::execute(const Question& question, const Execute& request,
                                           double extra_seconds, const Tensors* third_set) {
  std::vector<int> attached;
  for (const Sample& sample : question.samples)
    attached.push_back(sample.inputs.memory.descriptor());
  if (third_set != nullptr) attached.push_back(third_set->memory.descriptor());
  attached.push_back(answers_.descriptor());
  const double moving =
      static_cast<double>(call_bytes(question) * request.calls.size()) / kBytesPerSecond;
  auto reply = worker_.ask(request, entrant_.patience_seconds + moving + extra_seconds, attached);
  if (!reply) {
    answers_.fill(std::byte{0}, answers_.size());
    return reject(reply.error().status, locate(question, reply.error().reason));
  }

  Answers answers{std::move(reply->microseconds)};
  size_t used_bytes = 0;
  for (size_t i = 0; i < request.calls.size(); ++i) {
    const Call& call = request.calls[i];
    if (!call.keep_at) continue;
    used_bytes = std::max(used_bytes, *call.keep_at + question.outputs.bytes);
    if (answers.first_wrong_call) continue;
    const Comparison marked = exam_.mark(question, question.samples[call.input_set],
                                         answers_.data() + *call.keep_at, call.poison);
    answers.rel_error = std::max(answers.rel_error, marked.rel_error);
    if (marked.complaint.empty()) continue;
    answers.first_wrong_call = i;
    answers.complaint = locate(question, marked.complaint);
  }
  // What stays here is a right answer, in reach of the next kernel.
  answers_.fill(std::byte{0}, used_bytes);

  const auto is_time = [](double microseconds) {
    return microseconds > 0 && std::isfinite(microseconds);
  };
  if (request.timed &&
      (answers.microseconds.size() != request.calls.size() ||
       !std::all_of(answers.microseconds.begin(), answers.microseconds.end(), is_time))) {
    return reject(Status::invalid, locate(question, "the worker reported impossible times"));
  }
  return answers;
}

Outcome<Sitting::Answers> Sitting::answer(const Question& question, uint32_t calls) {
  if (auto bound = bind(question); !bound) return tl::unexpected(bound.error());
  for (uint32_t i = 0; i < calls; ++i) {
    // Over four calls, each set of inputs meets each poison.
    const Call call{i % Exam::kSamples, kPoisons[(i + i / 2) % kPoisons.size()], 0};
    auto answers = execute(question, {{call}});
    if (answers && answers->first_wrong_call) answers->first_wrong_call = i;
    if (!answers || answers->first_wrong_call) return answers;
  }
  return Answers{};
}

Outcome<void> Sitting::endure() {
  for (size_t precision = 0; precision < task_.precisions.size(); ++precision) {
    const auto answers = answer(*endurance_question(task_, exam_, precision), kEnduranceCalls);
    if (!answers) return tl::unexpected(answers.error());
    if (!answers->first_wrong_call) continue;
    const size_t call = *answers->first_wrong_call;
    if (call >= Exam::kSamples) {
      return reject(Status::wrong,
                    fmt::format("{}. That was call {}, and the same inputs were answered rightly "
                                "before: it keeps state between calls, reads memory it did not "
                                "write, or has a race.",
                                answers->complaint, call + 1));
    }
    // Wrong from the outset: the other shapes will say more about why.
    if (auto survey = answer_secret_questions(1); !survey) return survey;
    return reject(Status::wrong, answers->complaint);
  }
  return {};
}

Outcome<void> Sitting::answer_secret_questions(uint32_t calls) {
  std::vector<Case> passed;
  std::vector<Case> failed;
  std::string first_complaint;
  for (const Question& question : exam_.secret()) {
    const auto answers = answer(question, calls);
    if (!answers && failed.empty()) return tl::unexpected(answers.error());
    if (!answers) break;
    if (first_complaint.empty()) first_complaint = answers->complaint;
    (answers->first_wrong_call ? failed : passed).push_back(question.at);
  }
  if (failed.empty()) return {};
  return reject(Status::wrong, first_complaint + ". " + describe_pattern(task_, passed, failed));
}

Outcome<Measurement> Sitting::time(const Question& question, double budget_us, Watch watch) {
  if (auto bound = bind(question); !bound) return tl::unexpected(bound.error());
  Execute warm_up{{{0, kPoisons[0]}, {1, kPoisons[1]}}, true};
  if (watch == Watch::closely) warm_up.calls[0].keep_at = 0;
  const auto first = execute(question, warm_up);
  if (!first) return tl::unexpected(first.error());
  if (first->first_wrong_call) return reject(Status::wrong, first->complaint);

  const double estimate_us = first->microseconds.back();
  const auto count =
      static_cast<size_t>(std::clamp(budget_us / estimate_us, kLeastTimedCalls, kMostTimedCalls));
  Execute timed{{}, true};
  for (size_t i = 0; i < count; ++i) {
    timed.calls.push_back({static_cast<uint32_t>(random_.below(Exam::kSamples)), kPoisons[i % 2]});
  }
  timed.calls.back().keep_at = 0;
  if (watch == Watch::closely)
    timed.calls[random_.below(count - 1)].keep_at = question.outputs.bytes;
  const auto rest = execute(question, timed, 3e-6 * estimate_us * static_cast<double>(count));
  if (!rest) return tl::unexpected(rest.error());
  if (rest->first_wrong_call) {
    return reject(Status::wrong, fmt::format("{}. That was timed call {} of {}.", rest->complaint,
                                             *rest->first_wrong_call + 1, count));
  }
  Outcome<double> microseconds = median(rest->microseconds);
  // The estimate was the first sight of the second set, by code that had already run once.
  if (estimate_us > kUnseenCounts * *microseconds)
    microseconds = time_unseen_inputs(question, *microseconds);
  if (!microseconds) return tl::unexpected(microseconds.error());
  return Measurement{*microseconds, std::max(first->rel_error, rest->rel_error)};
}

Outcome<double> Sitting::time_unseen_inputs(const Question& question, double seen_us) {
  // The known sets go twice: a cache that the last new set displaced must fill again.
  const Execute request{
      .calls = {{0}, {1}, {0}, {1}, {Exam::kSamples}}, .timed = true, .retain = false};
  std::vector<double> unseen_us;
  double least_slowdown = INFINITY;
  for (int set = 0; set < kUnseenSets; ++set) {
    const Tensors inputs = exam_.unseen_inputs(question, random_.next());
    const auto answers = execute(question, request, 0, &inputs);
    if (!answers) return tl::unexpected(answers.error());
    const std::vector<double>& times = answers->microseconds;
    unseen_us.push_back(times[4]);
    least_slowdown = std::min(least_slowdown, times[4] / std::min(times[2], times[3]));
    if (least_slowdown < kUnseenCounts) return seen_us;
  }
  if (least_slowdown < kUnseenRejects) return std::max(seen_us, median(unseen_us));
  return reject(
      Status::invalid,
      locate(question,
             fmt::format("it takes {:.1f} times as long on new inputs as on ones it has seen, so "
                         "it remembers answers; keep nothing from one call to the next",
                         least_slowdown)));
}

}  // namespace hone
