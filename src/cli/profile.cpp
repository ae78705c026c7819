#include <fmt/format.h>

#include <iostream>

#include "cli/commands.h"
#include "executor/judging.h"
#include "profile/diagnosis.h"
#include "report/scalars.h"
#include "task/case.h"
#include "task/source_file.h"
#include "task/task_folder.h"
#include "util/text.h"

namespace hone {
namespace {

OrderedJson launches_json(const Observation& observation) {
  OrderedJson launches = OrderedJson::array();
  for (const ProfiledKernel& kernel : observation.kernels) {
    const KernelRun& run = kernel.run;
    launches.push_back({{"name", run.name.empty() ? OrderedJson() : OrderedJson(run.name)},
                        {"launches", run.launches},
                        {"us", run.us},
                        {"blocks", run.blocks},
                        {"threads", run.threads},
                        {"registers", run.registers},
                        {"shared_bytes", run.shared_bytes}});
  }
  return launches;
}

OrderedJson case_json(const Task& task, const CaseResult& timed, const Observation& observation,
                      const Diagnosis& diagnosis) {
  OrderedJson readings = OrderedJson::object();
  for (const Reading& reading : diagnosis.readings) readings[reading.name] = reading.value;
  OrderedJson findings = OrderedJson::array();
  for (const Finding& finding : diagnosis.findings)
    findings.push_back({{"what", finding.what}, {"try", finding.remedy}});
  const std::string& why = observation.why_no_counters;
  return {{"scalars", scalars_json(task, timed.at)},
          {"precision", precision_json(task, timed.precision)},
          {"us", observation.us},
          {"floor_us", observation.floor ? OrderedJson(observation.floor->us()) : OrderedJson()},
          {"bottleneck", kBottleneckNames[diagnosis.bottleneck]},
          {"counters", readings},
          {"findings", findings},
          {"kernels", launches_json(observation)},
          {"why_no_counters", why.empty() ? OrderedJson() : OrderedJson(why)}};
}

// Returns whether it passed. A wrong kernel's profile would only mislead.
bool profile_kernel(Evaluator& evaluator, const std::string& name, const std::string& source,
                    const ProfileOptions& options, Progress& progress) {
  const Task& task = evaluator.task();
  progress.step("judging " + name);
  const Verdict verdict = evaluator.judge(evaluator.submit(source));
  OrderedJson json = {{"task", task.name},
                      {"kernel", name},
                      {"verdict", kStatusNames[verdict.status]},
                      {"reason", verdict.reason},
                      {"device", evaluator.machine().facts.name},
                      {"cases", OrderedJson::array()}};
  std::string text = verdict.passed() ? ""
                                      : fmt::format("{}: {}: {}\n", name,
                                                    kStatusNames[verdict.status], verdict.reason);
  const std::vector<CaseResult> cases = case_results(task, verdict, {});
  for (size_t i = 0; i < verdict.measurements.size(); ++i) {
    const CaseResult& timed = cases[i];
    const std::string place = name + " at " + describe_case(task, timed.at, timed.precision);
    progress.step("profiling " + place);
    const Observation observation = evaluator.observe(source, verdict, i);
    const Diagnosis diagnosis = diagnose(observation);
    json["cases"].push_back(case_json(task, timed, observation, diagnosis));
    text += place + ": " + describe(observation, diagnosis);
    if (!options.raw) continue;
    json["cases"].back()["raw"] = observation.profiler_log;
    text += observation.profiler_log;
  }
  progress.clear();
  std::cout << (options.judging.json ? to_line(json) + "\n" : printable(text)) << std::flush;
  return verdict.passed();
}

}  // namespace

int run_profile(const ProfileOptions& options) {
  Task task = load_task(options.task);
  restrict_precision(task, options.judging.precision);
  const std::vector<std::string> sources = read_sources(options.kernels);

  Progress progress;
  const Judging evaluator(task, options.placement,
                          {kGpuTimerNames.parse(options.judging.timer).value(),
                           options.judging.seed.value_or(fresh_seed())},
                          progress);
  int status = kDone;
  for (size_t i = 0; i < sources.size(); ++i) {
    if (!profile_kernel(*evaluator, options.kernels[i], sources[i], options, progress))
      status = kRejected;
  }
  return status;
}

}  // namespace hone
