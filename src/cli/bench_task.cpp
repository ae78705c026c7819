#include "cli/bench_task.h"

#include <fmt/format.h>

#include "compile/recipes.h"
#include "evaluator/evaluator.h"
#include "judge/task_code.h"
#include "report/result.h"
#include "task/task_folder.h"
#include "util/text.h"

namespace hone {
namespace {

// Ten times the error that TF32's ten bits leave in a product, so only a wrong call exceeds it.
constexpr double kTf32Tolerance = 4e-3;

// With no best kernel yet, the start is the best known.
std::optional<std::string> name_of_best(const Task& task) {
  for (const std::string& stem :
       {fmt::format("best.{}", kTypeNames[task.precisions.front()]), std::string("best")}) {
    if (task.kernel_file(stem) != nullptr) return stem + task.kernel_extension();
  }
  return std::nullopt;
}

Evaluation evaluate_start(Evaluator& evaluator, const Peers& peers) {
  const std::string extension = evaluator.task().kernel_extension();
  Evaluation evaluation = evaluator.evaluate(
      "kernel" + extension,
      peers.start.value_or(Verdict{Status::invalid, "the task has no kernel"}), peers);
  evaluation.notes.push_back("there is no best" + extension + ", so this is the start");
  return evaluation;
}

// A start that is only there to be compared with gets the tuner's checks.
Peers measure_peers_briefly(Evaluator& evaluator, Progress& progress) {
  const auto source = starting_kernel(evaluator.task());
  const Submission start = source ? evaluator.submit(*source) : Submission{};
  Peers peers = evaluator.measure_peers(std::nullopt);
  if (!source) return peers;
  progress.step(evaluator.task().name + ": judging the start");
  peers.start = evaluator.judge(start, Depth::screen);
  evaluator.set_start(*peers.start);
  return peers;
}

// `task` has one precision.
std::vector<Evaluation> bench_kernels(const Task& task, Machine& machine, uint64_t seed,
                                      Progress& progress) {
  const auto evaluator = make_evaluator(task, machine, progress, seed);
  const auto best = name_of_best(task);
  std::vector<std::string> names = task.also_bench;
  if (best) names.insert(names.begin(), *best);
  std::vector<Submission> submissions;
  submissions.reserve(names.size());
  for (const std::string& name : names) submissions.push_back(evaluator->submit(*task.file(name)));
  const Peers peers = best ? measure_peers_briefly(*evaluator, progress)
                           : evaluator->measure_peers(starting_kernel(task));
  std::vector<Evaluation> kernels;
  if (!best) kernels.push_back(evaluate_start(*evaluator, peers));
  for (size_t i = 0; i < names.size(); ++i) {
    progress.step(fmt::format("{}: judging {}", task.name, names[i]));
    kernels.push_back(evaluator->evaluate(names[i], evaluator->judge(submissions[i]), peers));
  }
  return kernels;
}

// The library in TF32 would fail the task itself, so it sits a copy with a tolerance of its own.
void add_vendor_tf32(Task task, Machine& machine, uint64_t seed, Progress& progress,
                     std::vector<Evaluation>& kernels) {
  const std::string* source = task.kernel_file("vendor.tf32");
  if (source == nullptr || task.precisions.front() != ElementType::f32) return;
  task.files["vendor" + task.kernel_extension()] = *source;
  for (Argument& argument : task.arguments) {
    if (argument.is_written() && is_float(argument.type)) argument.tolerance = kTf32Tolerance;
  }
  const Verdict verdict =
      make_evaluator(task, machine, progress, seed)->measure_peers(std::nullopt).vendor.value();
  if (!verdict.passed()) {
    kernels.front().notes.push_back("the vendor call in TF32 has no time: " + verdict.reason);
    return;
  }
  for (Evaluation& kernel : kernels) {
    for (size_t i = 0; i < kernel.cases.size(); ++i)
      kernel.cases[i].vendor_tf32 = verdict.measurements[i];
  }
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

// The best comes first.
OrderedJson as_json(const Task& task, const std::vector<Evaluation>& kernels) {
  OrderedJson json = evaluation_json(task, kernels.front());
  json["also_bench"] = OrderedJson::array();
  for (size_t i = 1; i < kernels.size(); ++i)
    json["also_bench"].push_back(evaluation_json(task, kernels[i]));
  return json;
}

}  // namespace

void compile_ahead(const Task& task, Machine& machine) {
  const TaskCode code(task, machine);
  std::vector<std::shared_future<Build>> builds;
  const auto start = [&](const std::string& source, Author author) {
    for (const ElementType precision : task.precisions) {
      if (auto recipe = kernel_recipe(task, source, precision, author))
        builds.push_back(machine.builder().start(std::move(*recipe)));
    }
  };
  if (const std::string* vendor = task.kernel_file("vendor")) start(*vendor, Author::vendor);
  if (const auto best = name_of_best(task)) start(*task.file(*best), Author::candidate);
  if (const auto first = starting_kernel(task)) start(*first, Author::candidate);
  for (const auto& build : builds) build.wait();
}

OrderedJson bench_task(const Task& task, Machine& machine, uint64_t seed, Progress& progress) {
  std::vector<Evaluation> kernels;
  for (const ElementType precision : task.precisions) {
    Task single = task;
    single.precisions = {precision};
    std::vector<Evaluation> parts = bench_kernels(single, machine, seed, progress);
    add_vendor_tf32(single, machine, seed, progress, parts);
    for (size_t i = 0; i < kernels.size(); ++i) merge(kernels[i], parts[i]);
    if (kernels.empty()) kernels = std::move(parts);
  }
  return as_json(task, kernels);
}

OrderedJson not_run(const Task& task, const std::string& reason) {
  Evaluation evaluation;
  evaluation.reason = reason;
  evaluation.cases = case_results(task, Verdict{Status::invalid}, {});
  OrderedJson json = as_json(task, {evaluation});
  json["verdict"] = nullptr;
  return json;
}

}  // namespace hone
