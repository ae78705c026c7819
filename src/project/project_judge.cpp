#include "project/project_judge.h"

#include <fmt/format.h>

#include "judge/statistics.h"
#include "util/stages.h"

namespace hone {
namespace {

constexpr size_t kRuns = 3;
constexpr double kClearLoser = 1.5;
// A longer run repeats well enough for the tuner.
constexpr double kLongRunUs = 200e3;

Builds build_original(const Task& task, Machine& machine, Progress& progress) {
  progress.step(task.name + ": building a copy of the project");
  return {task, machine};
}

}  // namespace

ProjectJudge::ProjectJudge(const Task& task, Machine& machine, Progress& progress)
    : task_(task),
      machine_(machine),
      builds_(build_original(task, machine, progress)),
      executor_(*task.project, machine),
      study_(study_original(task, builds_, executor_, machine, progress)),
      leaders_us_(task.project->runs.size(), INFINITY) {}

Outcome<ProjectJudge::Marked> ProjectJudge::run_once(const fs::path& built, size_t run,
                                                     Injection injection) {
  const Stage stage("running the program");
  const Baseline& baseline = study_.baselines.at(run);
  const auto refuse = [&](Status status, const std::string& why) {
    return reject(status, fmt::format("with `{}`: {}", task_.project->runs[run], why));
  };
  auto trace =
      executor_.execute(built, run, injection, patience_seconds(baseline), &baseline.trace.files);
  if (!trace) return refuse(trace.error().status, trace.error().reason);
  if (!trace->complaint.empty())
    return refuse(trace->exit_code == 0 || trace->exit_code == 1 ? Status::wrong : Status::crash,
                  trace->complaint);
  const auto marked = baseline.expectation.mark(evidence_of(*trace, study_.masks), injection);
  if (!marked.complaint.empty()) return refuse(Status::wrong, marked.complaint);
  if (trace->gpu && (trace->gpu->launches() == 0 || !(trace->gpu->span_us > 0)))
    return refuse(Status::invalid, "it launches no kernel; the work must stay on the GPU");
  return Marked{std::move(*trace), marked.rel_error};
}

Outcome<Measurement> ProjectJudge::measure(const fs::path& built, size_t run, Depth depth) {
  std::vector<double> times;
  double error = 0;
  while (times.size() < kRuns) {
    const auto marked = run_once(built, run, injection_for(task_.target));
    if (!marked) return tl::unexpected(marked.error());
    times.push_back(marked->trace.us());
    error = std::max(error, marked->rel_error);
    const bool loses = times.back() > kClearLoser * leaders_us_[run];
    if ((loses && depth != Depth::full) || (depth == Depth::screen && times.back() > kLongRunUs))
      break;
  }
  leaders_us_[run] = std::min(leaders_us_[run], median(times));
  return Measurement{median(times), error};
}

void ProjectJudge::judge_each(const std::vector<std::string>& sources, Depth depth,
                              const std::function<void(size_t, Verdict)>& report) {
  std::vector<Builds::Job> jobs;
  jobs.reserve(sources.size());
  for (const std::string& source : sources) jobs.push_back({source});
  builds_.for_each(jobs, [&](size_t i, const Outcome<fs::path>& tree) {
    if (!tree) return report(i, {tree.error().status, tree.error().reason});
    Verdict verdict{Status::pass};
    for (size_t run = 0; run < task_.project->searched_runs(); ++run) {
      const auto measurement = measure(*tree, run, depth);
      if (!measurement) return report(i, {measurement.error().status, measurement.error().reason});
      verdict.measurements.push_back(*measurement);
    }
    report(i, std::move(verdict));
  });
}

}  // namespace hone
