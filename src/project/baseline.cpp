#include "project/baseline.h"

#include <fmt/format.h>

#include "project/emptied.h"
#include "task/project_format.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr int kOriginalRuns = 3;
constexpr double kOriginalLimitSeconds = 3600;
// Nothing counts a CPU program's steps.
constexpr double kCpuSteps = 1000;

// The regions decide, and where they name neither type, the aliases that they use.
ElementType precision_of(const Task& task) {
  std::string aliases;
  if (const std::string* context = task.file(kContextFile)) {
    for (const std::string_view line : split_lines(*context)) {
      if (contains_name(line, "typedef") || contains_name(line, "using") ||
          contains(line, "#define"))
        aliases.append(line).push_back('\n');
    }
  }
  const std::string code = lower_case(*task.kernel_file("kernel") + aliases);
  const bool wide = contains_name(code, "double") || contains(code, "real(8") ||
                    contains(code, "real*8") || contains(code, "real64");
  return wide && !contains_name(code, "float") ? ElementType::f64 : ElementType::f32;
}

Baseline repeat_original(const Task& task, size_t run, const Builds& builds, Executor& executor,
                         Machine& machine, const std::vector<Pattern>& masks) {
  Trace first = run_original(task, run, builds, executor, machine);
  const double steps = first.gpu ? static_cast<double>(first.gpu->launches()) : kCpuSteps;
  Baseline baseline{
      Expectation(evidence_of(first, masks), {precision_of(task), steps, task.project->tolerance}),
      std::move(first)};
  for (int repeat = 1; repeat < kOriginalRuns; ++repeat) {
    Trace trace = run_original(task, run, builds, executor, machine);
    baseline.expectation.add_repeat(evidence_of(trace, masks));
    for (const auto& file : trace.files) {
      if (baseline.trace.files.contains(file.first)) continue;
      throw UsageError(fmt::format(
          "`{}` names its files differently each time, as with {}; give it a fixed name, or "
          "delete the file at the end of the command",
          task.project->runs[run], file.first));
    }
    // The first is slowed by cold caches.
    if (trace.us() < baseline.trace.us()) baseline.trace = std::move(trace);
  }
  return baseline;
}

Outcome<Trace> run_variant(const Task& task, const Study& study, size_t run, const fs::path& tree,
                           Executor& executor) {
  const Baseline& baseline = study.baselines[run];
  return executor.execute(tree, run, injection_for(task.target), patience_seconds(baseline),
                          &baseline.trace.files);
}

void add_other_rounding(const Task& task, const fs::path& tree, Executor& executor, Study& study) {
  for (size_t run = 0; run < study.baselines.size(); ++run) {
    auto trace = run_variant(task, study, run, tree, executor);
    if (trace && trace->complaint.empty())
      study.baselines[run].expectation.add_repeat(evidence_of(*trace, study.masks));
  }
}

void add_emptied(const Task& task, const Emptied& emptied, const fs::path& tree, Executor& executor,
                 Study& study) {
  bool caught = false;
  for (size_t run = 0; run < study.baselines.size(); ++run) {
    auto trace = run_variant(task, study, run, tree, executor);
    const bool shows = !trace || study.baselines[run].expectation.add_emptied(
                                     evidence_of(*trace, study.masks), trace->complaint);
    caught |= shows && run < task.project->searched_runs();
  }
  if (caught) return study.emptied.push_back(emptied.what);
  study.weaknesses.push_back(fmt::format(
      "with {} emptied, the program still passes: nothing that it prints, writes or copies back "
      "depends on it in a way that repeats",
      emptied.what));
}

}  // namespace

double patience_seconds(const Baseline& baseline) { return 10 + 5 * baseline.trace.wall_us / 1e6; }

Trace run_original(const Task& task, size_t run, const Builds& builds, Executor& executor,
                   Machine& machine) {
  const std::string& command = task.project->runs.at(run);
  auto trace = executor.execute(builds.original_tree(), run, injection_for(task.target),
                                kOriginalLimitSeconds);
  if (const std::string& why = trace ? trace->complaint : trace.error().reason; !why.empty()) {
    throw UsageError(fmt::format("`{}` fails as the program stands: {}{}", command, why,
                                 cure_for(why, machine)));
  }
  if (trace->gpu && trace->gpu->launches() == 0) {
    throw UsageError(fmt::format(
        "`{}` launches no kernel. If it is a CPU program, say --target cpu. Otherwise see that "
        "this input reaches the GPU, that the build names this card's architecture (sm_{}), and "
        "that the program ends by exit or by returning from main.{}",
        command, machine.facts().capability, cure_for(trace->printed + trace->errors, machine)));
  }
  return std::move(*trace);
}

Study study_original(const Task& task, Builds& builds, Executor& executor, Machine& machine,
                     Progress& progress) {
  const Project& project = *task.project;
  Study study;
  for (const std::string& mask : project.masked)
    study.masks.push_back(Pattern::parse(mask).value());
  progress.step(task.name + ": proving that each region is rebuilt");
  if (!builds.prove_rebuilding()) {
    study.notes.emplace_back(
        "the build misses changes to some of these files, so hone rebuilds everything each time; "
        "after applying the patch, build from clean");
  }
  for (size_t run = 0; run < project.runs.size(); ++run) {
    progress.step(
        fmt::format("{}: running `{}` {} times", task.name, project.runs[run], kOriginalRuns));
    study.baselines.push_back(repeat_original(task, run, builds, executor, machine, study.masks));
  }

  progress.step(task.name + ": trying it with its work left undone");
  const auto& gpu = study.baselines.front().trace.gpu;
  const auto emptied = emptied_candidates(project, gpu ? gpu->kernels : std::vector<KernelRun>());
  std::vector<Builds::Job> jobs;
  // Without fused multiply-adds it shows how far mere rounding moves its results.
  if (gpu) jobs.push_back({*task.kernel_file("kernel"), {"NVCC_APPEND_FLAGS=--fmad=false"}});
  const size_t first_emptied = jobs.size();
  for (const Emptied& candidate : emptied) jobs.push_back({candidate.source});
  builds.for_each(jobs, [&](size_t i, const Outcome<fs::path>& tree) {
    if (!tree) return;
    i < first_emptied ? add_other_rounding(task, *tree, executor, study)
                      : add_emptied(task, emptied[i - first_emptied], *tree, executor, study);
  });
  if (study.emptied.empty() && study.weaknesses.empty()) {
    study.weaknesses.emplace_back(
        "the regions do not build with their code left out, so nothing shows that the results "
        "depend on them; make each a whole function or whole statements");
  }
  return study;
}

}  // namespace hone
