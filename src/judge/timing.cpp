#include "judge/timing.h"

#include <fmt/format.h>

#include "judge/statistics.h"

namespace hone {
namespace {

constexpr double kLeastCalls = 5;
constexpr double kMostCalls = 60;
constexpr double kClearLoser = 1.5;
constexpr double kLosersShare = 0.05;
// How much slower new inputs must be for their time to count instead, and to reject the kernel. A
// branch predictor learns repeated inputs too, which is no fault of the kernel's.
constexpr double kUnseenCounts = 1.1;
constexpr double kUnseenRejects = 3;
// It can learn every branch of a call as short as this, such as a sort of some hundred keys.
constexpr double kLearnableUs = 200;
constexpr double kMostByPrediction = 10;
// How far a busy machine may slow all calls between one request and the next.
constexpr double kDrift = 1.5;
constexpr size_t kUnseenSets = 5;

Outcome<Answers> time_calls(Sitting& sitting, const Question& question, double estimate_us,
                            double calls, Watch watch) {
  Random random(fresh_seed());
  const auto count = static_cast<size_t>(calls);
  Execute request{.calls = {}, .timed = true, .keep_fastest_at = 0};
  for (size_t i = 0; i < count; ++i) {
    request.calls.push_back({static_cast<uint32_t>(random.below(Exam::kSamples)), kPoisons[i % 2]});
  }
  if (watch == Watch::closely) {
    request.calls[random.below(count - 1)].keep_at = question.outputs.bytes;
    request.calls.back().keep_at = 2 * question.outputs.bytes;
  }
  auto answers = sitting.execute(question, request, 3e-6 * estimate_us * calls);
  if (!answers || !answers->first_wrong_call) return answers;
  if (watch == Watch::fastest_only) return reject(Status::wrong, answers->complaint);
  return reject(Status::wrong,
                fmt::format("{}. That was timed call {} of {}: it skips work in some calls, keeps "
                            "state between them, or has a race.",
                            answers->complaint, *answers->first_wrong_call + 1, count));
}

Outcome<Timing> time_unseen_inputs(Sitting& sitting, const Question& question, Measurement seen) {
  // The known sets go twice: a cache that the last new set displaced must fill again.
  const Execute request{.calls = {{0}, {1}, {0}, {1}, {Exam::kSamples, kPoisons[0], 0}},
                        .timed = true,
                        .retain = false};
  Timing timing{seen};
  double least_us = INFINITY;
  double least_slowdown = INFINITY;
  for (size_t set = 0; set < kUnseenSets; ++set) {
    const Tensors inputs = sitting.exam().unseen_inputs(question, set);
    Tensors outputs(question.outputs);
    const UnseenSet unseen{inputs, outputs};
    const auto answers = sitting.execute(question, request, 0, &unseen);
    if (!answers) return tl::unexpected(answers.error());
    const std::vector<double>& times = answers->microseconds;
    const double slowdown = times[4] / std::min(times[2], times[3]);
    const bool as_quick = times[4] < seen.us * (slowdown < kUnseenCounts ? kDrift : kUnseenCounts);
    if (as_quick || times[4] < least_us) timing.unmarked = {&question, set, std::move(outputs)};
    if (as_quick) return timing;
    least_us = std::min(least_us, times[4]);
    least_slowdown = std::min(least_slowdown, slowdown);
  }
  timing.measurement.us = least_us;
  const bool may_be_prediction = sitting.target() == Target::cpu && least_us < kLearnableUs &&
                                 least_slowdown < kMostByPrediction;
  if (least_slowdown < kUnseenRejects || may_be_prediction) return timing;
  return reject(
      Status::invalid,
      sitting.locate(
          question,
          fmt::format("it takes {:.1f} times as long on new inputs as on ones it has seen, so "
                      "it remembers answers; keep nothing from one call to the next",
                      least_slowdown)));
}

}  // namespace

Outcome<Timing> time_question(Sitting& sitting, const Question& question, const TimingPlan& plan) {
  if (auto bound = sitting.bind(question); !bound) return tl::unexpected(bound.error());
  Execute opening{{{0, kPoisons[0]}, {1, kPoisons[1]}}, true};
  if (plan.watch != Watch::fastest_only) opening.calls.back().keep_at = 0;
  const auto first = sitting.execute(question, opening);
  if (!first) return tl::unexpected(first.error());
  if (first->first_wrong_call) {
    return reject(
        Status::wrong,
        first->complaint + ". That is a timed case: look at the code that only it reaches.");
  }
  const double first_sight_us = first->microseconds.back();

  const auto loses = [&](double us) {
    return plan.leader_us && us > kClearLoser * *plan.leader_us;
  };
  if (loses(first_sight_us)) {
    // A second look, where it is cheap, in case the first was disturbed.
    const double calls = std::min(kLosersShare * plan.budget_us / first_sight_us, kLeastCalls);
    const auto few = time_calls(sitting, question, first_sight_us, std::max(calls, 1.0),
                                std::min(plan.watch, Watch::first));
    if (!few) return tl::unexpected(few.error());
    if (loses(median(few->microseconds))) {
      return Timing{{median(few->microseconds), first->rel_error, first_sight_us}};
    }
  }
  const auto rest =
      time_calls(sitting, question, first_sight_us,
                 std::clamp(plan.budget_us / first_sight_us, kLeastCalls, kMostCalls), plan.watch);
  if (!rest) return tl::unexpected(rest.error());
  const Measurement seen{median(rest->microseconds), std::max(first->rel_error, rest->rel_error),
                         first_sight_us};
  if (first_sight_us > kUnseenCounts * seen.us) return time_unseen_inputs(sitting, question, seen);
  return Timing{seen};
}

}  // namespace hone
