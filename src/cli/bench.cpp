#include <fmt/format.h>

#include <iostream>

#include "cli/commands.h"
#include "evaluator/evaluator.h"
#include "report/result.h"
#include "task/task_folder.h"
#include "util/text.h"

namespace hone {
namespace {

// `task` has one precision. With no best kernel yet, the start is the best known.
Evaluation bench_precision(const Task& task, Machine& machine, uint64_t seed, Progress& progress) {
  const auto evaluator = make_evaluator(task, machine, progress, seed);
  const auto start = starting_kernel(task);
  for (const std::string& stem :
       {fmt::format("best.{}", kTypeNames[task.precisions.front()]), std::string("best")}) {
    const std::string* best = task.kernel_file(stem);
    if (best == nullptr) continue;
    const Submission submission = evaluator->submit(*best);
    const Peers peers = evaluator->measure_peers(start);
    progress.step(fmt::format("{}: judging {}{}", task.name, stem, task.kernel_extension()));
    return evaluator->evaluate(stem + task.kernel_extension(), evaluator->judge(submission), peers);
  }
  const Peers peers = evaluator->measure_peers(start);
  Evaluation evaluation = evaluator->evaluate(
      "kernel" + task.kernel_extension(),
      peers.start.value_or(Verdict{Status::invalid, "the task has no kernel"}), peers);
  evaluation.notes.push_back("there is no best" + task.kernel_extension() +
                             ", so this is the start");
  return evaluation;
}

void merge(Evaluation& whole, const Evaluation& part) {
  whole.cases.insert(whole.cases.end(), part.cases.begin(), part.cases.end());
  for (const std::string& note : part.notes) {
    if (!is_one_of(note, whole.notes)) whole.notes.push_back(note);
  }
  whole.coverage.add(part.coverage);
  if (part.status != Status::pass || whole.status != Status::pass) whole.coverage = {};
  if (whole.status != Status::pass || part.status == Status::pass) return;
  whole.kernel = part.kernel;
  whole.status = part.status;
  whole.reason = part.reason;
}

Evaluation bench_task(const Task& task, Machine& machine, uint64_t seed, Progress& progress) {
  std::optional<Evaluation> whole;
  for (const ElementType precision : task.precisions) {
    Task single = task;
    single.precisions = {precision};
    const Evaluation part = bench_precision(single, machine, seed, progress);
    if (whole) {
      merge(*whole, part);
    } else {
      whole = part;
    }
  }
  return *whole;
}

}  // namespace

int run_bench(const BenchOptions& options) {
  // Every task is read first, so that a bad one is found before an hour has been spent.
  std::vector<std::pair<Task, Evaluation>> results;
  for (const std::string& path : options.paths) {
    for (const fs::path& folder : find_tasks(path)) {
      restrict_precision(results.emplace_back(load_task(folder), Evaluation()).first,
                         options.judging.precision);
    }
  }
  Progress progress;
  std::map<Target, Machine> machines;
  for (const auto& [task, evaluation] : results) {
    machines.try_emplace(task.target, task.target,
                         kGpuTimerNames.parse(options.judging.timer).value());
  }
  int status = kDone;
  for (auto& [task, evaluation] : results) {
    evaluation = bench_task(task, machines.at(task.target),
                            options.judging.seed.value_or(fresh_seed()), progress);
    if (evaluation.status != Status::pass) status = kRejected;
    progress.clear();
    if (options.judging.json) std::cout << result_json(task, evaluation) << std::endl;
  }
  if (!options.judging.json) std::cout << bench_table(results);
  return status;
}

}  // namespace hone
