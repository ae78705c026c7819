#include "judge/confirm.h"

#include <fmt/format.h>

namespace hone {
namespace {

// One kernel's verdicts, block by block.
struct Series {
  Submission submission;
  std::vector<Verdict> blocks = {};

  std::vector<double> scores() const {
    std::vector<double> result;
    for (const Verdict& block : blocks) result.push_back(block.score_us());
    return result;
  }

  // Geometric means, so that the ratios of the cases multiply out to the confirmed speedup.
  void copy_times_to(Verdict& verdict) const {
    for (size_t i = 0; i < verdict.measurements.size(); ++i) {
      std::vector<double> times;
      for (const Verdict& block : blocks) times.push_back(block.measurements[i].us);
      verdict.measurements[i].us = geometric_mean(times);
    }
  }
};

}  // namespace

Evaluation confirm(Judge& judge, const std::string& kernel, const std::string& source,
                   Verdict verdict, const std::optional<std::string>& start, Peers peers,
                   Progress& progress) {
  Series finalist{judge.submit(source)};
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
        return evaluate(judge, kernel, verdict, peers);
      }
    }
    finalist.copy_times_to(verdict);
    baseline.copy_times_to(*peers.start);
    confirmation = compare_paired(baseline.scores(), finalist.scores());
  }
  Evaluation evaluation = evaluate(judge, kernel, verdict, peers);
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
