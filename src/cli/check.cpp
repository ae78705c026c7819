#include <iostream>

#include "cli/commands.h"
#include "executor/judging.h"
#include "report/result.h"
#include "task/source_file.h"
#include "task/task_folder.h"

namespace hone {

int run_check(const CheckOptions& options) {
  Task task = load_task(options.task);
  restrict_precision(task, options.judging.precision);
  const std::vector<std::string> sources = read_sources(options.kernels);

  Progress progress;
  const Judging evaluator(task, options.placement,
                          {kGpuTimerNames.parse(options.judging.timer).value(),
                           options.judging.seed.value_or(fresh_seed()),
                           options.confirm ? Rigour::final : Rigour::ordinary},
                          progress);
  const auto start = starting_kernel(task);
  const Peers peers = evaluator->measure_peers(start);
  std::vector<Submission> submissions;
  submissions.reserve(sources.size());
  for (const std::string& source : sources) submissions.push_back(evaluator->submit(source));

  int status = kDone;
  const auto report = [&](size_t i, const Verdict& verdict) {
    const std::string& name = options.kernels[i];
    const Evaluation evaluation = options.confirm && verdict.passed()
                                      ? evaluator->confirm(name, sources[i], verdict, start, peers)
                                      : evaluator->evaluate(name, verdict, peers);
    if (evaluation.status != Status::pass) status = kRejected;
    progress.clear();
    std::cout << (options.judging.json ? result_json(task, evaluation) + "\n"
                                       : result_text(task, evaluation))
              << std::flush;
    if (i + 1 < sources.size()) progress.step("judging " + options.kernels[i + 1]);
  };
  progress.step("judging " + options.kernels.front());
  if (options.confirm) {
    for (size_t i = 0; i < sources.size(); ++i) report(i, evaluator->judge(submissions[i]));
  } else {
    evaluator->judge_each(submissions, Depth::full, report);
  }
  return status;
}

}  // namespace hone
