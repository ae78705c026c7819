#include <fmt/format.h>

#include <iostream>

#include "cli/commands.h"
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

OrderedJson case_json(const Task& task, const Question& question, const Observation& observation,
                      const Diagnosis& diagnosis) {
  OrderedJson readings = OrderedJson::object();
  for (const Reading& reading : diagnosis.readings) readings[reading.name] = reading.value;
  OrderedJson findings = OrderedJson::array();
  for (const Finding& finding : diagnosis.findings)
    findings.push_back({{"what", finding.what}, {"try", finding.remedy}});
  const std::string& why = observation.why_no_counters;
  return {{"scalars", scalars_json(task, question.at)},
          {"precision", kTypeNames[question.precision]},
          {"us", observation.us},
          {"floor_us", observation.floor ? OrderedJson(observation.floor->us()) : OrderedJson()},
          {"bottleneck", kBottleneckNames[diagnosis.bottleneck]},
          {"counters", readings},
          {"findings", findings},
          {"kernels", launches_json(observation)},
          {"why_no_counters", why.empty() ? OrderedJson() : OrderedJson(why)}};
}

// Returns whether it passed. A wrong kernel's profile would only mislead.
bool profile_kernel(Judge& judge, const std::string& name, const std::string& source,
                    const ProfileOptions& options, Progress& progress) {
  const Task& task = judge.task();
  progress.step("judging " + name);
  const Verdict verdict = judge.judge(judge.submit(source));
  OrderedJson json = {{"task", task.name},
                      {"kernel", name},
                      {"verdict", kStatusNames[verdict.status]},
                      {"reason", verdict.reason},
                      {"device", judge.machine().facts().name},
                      {"cases", OrderedJson::array()}};
  std::string text = verdict.passed() ? ""
                                      : fmt::format("{}: {}: {}\n", name,
                                                    kStatusNames[verdict.status], verdict.reason);
  for (size_t i = 0; i < verdict.measurements.size(); ++i) {
    const Question& question = judge.exam().timed()[i];
    const std::string place = fmt::format(
        "{} at {} ({})", name, describe_scalars(task, question.at), kTypeNames[question.precision]);
    progress.step("profiling " + place);
    const Observation observation = observe(judge, source, verdict, i, progress);
    const Diagnosis diagnosis = diagnose(observation);
    json["cases"].push_back(case_json(task, question, observation, diagnosis));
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
  Machine machine(task.target, kGpuTimerNames.parse(options.judging.timer).value());
  Judge judge(task, machine, progress, options.judging.seed.value_or(fresh_seed()));
  int status = kDone;
  for (size_t i = 0; i < sources.size(); ++i) {
    if (!profile_kernel(judge, options.kernels[i], sources[i], options, progress))
      status = kRejected;
  }
  return status;
}

}  // namespace hone
