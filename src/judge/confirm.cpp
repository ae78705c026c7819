#include "judge/confirm.h"

#include <fmt/format.h>

#include "judge/sanitizers.h"

namespace hone {
namespace {

// One kernel's verdicts, block by block.
struct Series {
  Submission submission;
  std::vector<Verdict> blocks = {};

  std::vector<double> scores() const {
    std::vector<double> result;
    result.reserve(blocks.size());
    for (const Verdict& block : blocks) result.push_back(block.score_us());
    return result;
  }

  std::vector<double> first_sight_scores() const {
    std::vector<double> result;
    for (Verdict block : blocks) {
      for (Measurement& measurement : block.measurements)
        measurement.us = measurement.first_sight_us;
      result.push_back(block.score_us());
    }
    return result;
  }

  // Geometric means, so that the ratios of the cases multiply out to the confirmed speedup.
  void copy_times_to(Verdict& verdict) const {
    for (size_t i = 0; i < verdict.measurements.size(); ++i) {
      std::vector<double> times;
      times.reserve(blocks.size());
      for (const Verdict& block : blocks) times.push_back(block.measurements[i].us);
      verdict.measurements[i].us = geometric_mean(times);
    }
  }
};

}  // namespace

Evaluation confirm(Judge& judge, const std::string& kernel, const std::string& source,
                   Verdict verdict, const std::optional<std::string>& start, Peers peers,
                   Progress& progress) {
  const auto sanitized = sanitize(judge, source, progress);
  if (!sanitized)
    return evaluate(judge, kernel, {sanitized.error().status, sanitized.error().reason}, peers);
  Series finalist{judge.submit(source)};
  bool gains_on_seen_only = false;
  std::optional<Confirmation> confirmation;
  if (start && peers.start && peers.start->passed()) {
    Series baseline{judge.submit(*start)};
    Random random(fresh_seed());
    for (int block = 1; block <= kConfirmationBlocks; ++block) {
      progress.step(
          fmt::format("confirming {}: block {} of {}", kernel, block, kConfirmationBlocks));
      std::vector<Series*> order = {&finalist, &baseline};
      random.shuffle(order);
      for (Series* series : order) {
        series->blocks.push_back(judge.judge(series->submission, Depth::timing));
        if (series->blocks.back().passed()) continue;
        (series == &finalist ? verdict : *peers.start) = series->blocks.back();
        return evaluate(judge, kernel, verdict, peers, *sanitized);
      }
    }
    finalist.copy_times_to(verdict);
    baseline.copy_times_to(*peers.start);
    confirmation = compare_paired(baseline.scores(), finalist.scores());
    // One call a block is too few to confirm a gain, but enough to refute one.
    const Confirmation unseen =
        compare_paired(baseline.first_sight_scores(), finalist.first_sight_scores());
    gains_on_seen_only = confirmation->faster() && unseen.rules_out_a_gain();
    if (gains_on_seen_only) confirmation = unseen;
  }
  Evaluation evaluation = evaluate(judge, kernel, verdict, peers, *sanitized);
  if (gains_on_seen_only) {
    evaluation.notes.emplace_back(
        "it is faster only on inputs that it has seen before, so the confirmation is that of new "
        "inputs");
  }
  evaluation.confirmation = confirmation;
  if (judge.task().target == Target::cuda && !judge.task().host_in_loop) {
    evaluation.uses_stream = judge.honours_stream(finalist.submission);
    if (!*evaluation.uses_stream) {
      evaluation.notes.emplace_back(
          "the kernel ignores its `stream` argument, so it is right only on the default stream");
    }
  }
  return evaluation;
}

}  // namespace hone
