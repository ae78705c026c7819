#include "project/confirmation.h"

#include <fmt/format.h>

#include "judge/sanitizers.h"
#include "project/inspection.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr size_t kMostMasksShown = 12;
// Injection slows very short kernels a little.
constexpr double kLeastShareOfGpuWork = 0.8;

Coverage coverage_on(const ProjectJudge& judge, size_t runs) {
  const Project& project = *judge.task().project;
  const Study& study = judge.study();
  Coverage coverage;
  for (size_t run = 0; run < runs; ++run) {
    coverage.checked.push_back(
        fmt::format("the results of `{}`{}, against the original's ({})", project.runs[run],
                    run < project.searched_runs() ? "" : ", which the search never saw",
                    study.baselines[run].expectation.describe_compared()));
  }
  for (const std::string& pattern : project.expected)
    coverage.checked.push_back(fmt::format("a line that matches `{}`", pattern));
  if (!project.check.empty()) coverage.checked.push_back(fmt::format("`{}`", project.check));
  if (!study.emptied.empty())
    coverage.checked.push_back("that it fails without " + join(study.emptied, ", or without "));
  coverage.not_checked = masks_of(study, runs);
  return coverage;
}

Evaluation evaluate_on(const ProjectJudge& judge, size_t runs, const std::string& name,
                       const Verdict& verdict, const Peers& peers) {
  const Task& task = judge.task();
  Evaluation evaluation;
  evaluation.kernel = name;
  evaluation.status = verdict.status;
  evaluation.reason = verdict.reason;
  evaluation.cases = case_results(task, verdict, peers);
  evaluation.device = judge.machine().facts().name;
  evaluation.timer = task.target == Target::cuda ? "cupti" : "wall clock";
  evaluation.notes = judge.study().weaknesses;
  for (const std::string& note : judge.study().notes) evaluation.notes.push_back(note);
  const std::string gaps = describe_gaps(judge.machine().builder().protections());
  if (!gaps.empty()) evaluation.notes.push_back(gaps);
  if (!verdict.passed()) return evaluation;
  evaluation.coverage = coverage_on(judge, runs);
  const auto first = task.project->runs.begin();
  evaluation.notes.push_back(
      fmt::format("checked on these inputs only: `{}`", fmt::join(first, first + runs, "`, `")));
  return evaluation;
}

// One program's wall times: for each input, one for each block.
struct Contender {
  fs::path tree;
  std::vector<std::vector<double>> times;

  // Over the inputs, for each block.
  std::vector<double> scores() const {
    std::vector<double> result;
    for (int block = 0; block < kConfirmationBlocks; ++block) {
      std::vector<double> of_block;
      of_block.reserve(times.size());
      for (const auto& of_run : times) of_block.push_back(of_run.at(block));
      result.push_back(geometric_mean(of_block));
    }
    return result;
  }
};

Outcome<void> time_blocks(ProjectJudge& judge, const std::string& name, Contender& finalist,
                          Contender& start, Progress& progress) {
  Random random(fresh_seed());
  for (int block = 1; block <= kConfirmationBlocks; ++block) {
    progress.step(fmt::format("confirming {}: block {} of {}", name, block, kConfirmationBlocks));
    for (size_t run = 0; run < finalist.times.size(); ++run) {
      std::vector<Contender*> order = {&finalist, &start};
      random.shuffle(order);
      for (Contender* contender : order) {
        const auto marked = judge.run_once(contender->tree, run, Injection::off);
        if (!marked && contender == &finalist) return tl::unexpected(marked.error());
        if (!marked) {
          throw UsageError("the start itself does not repeat its results, " +
                           marked.error().reason + ". Give a `mask` or a `tolerance` in task.toml");
        }
        contender->times[run].push_back(marked->trace.wall_us);
      }
    }
  }
  return {};
}

}  // namespace

std::vector<std::string> masks_of(const Study& study, size_t runs) {
  std::vector<std::string> phrases;
  for (size_t run = 0; run < runs; ++run) {
    for (std::string& phrase : study.baselines[run].expectation.masks()) {
      if (!is_one_of(phrase, phrases) && phrases.size() <= kMostMasksShown)
        phrases.push_back(std::move(phrase));
    }
  }
  if (phrases.size() > kMostMasksShown) phrases.back() = "more that vary, or are times";
  return phrases;
}

Evaluation evaluate_program(const ProjectJudge& judge, const std::string& name,
                            const Verdict& verdict, const Peers& peers) {
  const Task& task = judge.task();
  Evaluation evaluation = evaluate_on(judge, task.project->searched_runs(), name, verdict, peers);
  if (verdict.passed())
    evaluation.coverage.add(unsanitized(task.target, "sanitizers run only with a confirmation"));
  return evaluation;
}

Evaluation confirm_program(ProjectJudge& judge, const std::string& name, const std::string& source,
                           const Verdict& verdict, const std::string& start, const Peers& peers,
                           Progress& progress) {
  const auto rejected = [&](const Rejection& rejection) {
    return evaluate_program(judge, name, {rejection.status, rejection.reason}, peers);
  };
  const std::vector<std::string>& runs = judge.task().project->runs;
  const auto trees = judge.builds().build_together({{source}, {start}});
  for (const auto& tree : trees) {
    if (!tree) return rejected(tree.error());
  }
  // The blocks have no injection, so they would not compare what is copied back.
  std::vector<GpuRecord> records;
  for (size_t run = 0; run < runs.size(); ++run) {
    progress.step(fmt::format("checking {} on `{}`", name, runs[run]));
    auto marked = judge.run_once(*trees[0], run, injection_for(judge.task().target));
    if (!marked) return rejected(marked.error());
    records.push_back(std::move(marked->trace.gpu).value_or(GpuRecord()));
  }
  const auto sanitized =
      sanitize_program(judge, source, records.front(), *trees[0], *trees[1], progress);
  if (!sanitized) return rejected(sanitized.error());
  Contender finalist{*trees[0], std::vector<std::vector<double>>(runs.size())};
  Contender baseline{*trees[1], finalist.times};
  if (const auto timed = time_blocks(judge, name, finalist, baseline, progress); !timed)
    return rejected(timed.error());

  Evaluation evaluation = evaluate_on(judge, runs.size(), name, verdict, peers);
  evaluation.coverage.add(*sanitized);
  evaluation.confirmation = compare_paired(baseline.scores(), finalist.scores());
  for (size_t run = 0; run < runs.size(); ++run) {
    const double us = geometric_mean(finalist.times[run]);
    const double start_us = geometric_mean(baseline.times[run]);
    if (us < kLeastShareOfGpuWork * std::min(records[run].busy_us(), records[run].span_us)) {
      return rejected(
          {Status::invalid, fmt::format("with `{}`: it ends sooner than its GPU work takes when "
                                        "that is watched, so it does less when it is not",
                                        runs[run])});
    }
    evaluation.notes.push_back(fmt::format("the whole of `{}` takes {:.3g} s, and took {:.3g} s",
                                           runs[run], us / 1e6, start_us / 1e6));
    if (judge.task().target == Target::cuda || run >= evaluation.cases.size()) continue;
    evaluation.cases[run].us = us;
    evaluation.cases[run].start_us = start_us;
  }
  if (judge.task().target == Target::cuda) {
    evaluation.notes.emplace_back(
        "the cases' times run from the first GPU operation to the last; the confirmation is of "
        "the whole program, by the wall clock");
  }
  return evaluation;
}

}  // namespace hone
