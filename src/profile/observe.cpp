#include "profile/observe.h"

#include <fmt/format.h>

#include "task/case.h"
#include "util/stages.h"
#include "util/text.h"

namespace hone {
namespace {

// ncu runs each launch a dozen times, and saves the device's memory around each.
constexpr int kMostLaunches = 32;
constexpr double kPatienceSeconds = 60;
constexpr double kSlowestUnderProfiler = 400;

void trace_launches(Judge& judge, const Entrant& entrant, const Question& question,
                    Observation& observation) {
  const auto worker =
      judge.machine().open_worker_for({entrant.libraries.begin(), entrant.libraries.end()});
  Sitting sitting = judge.sit(*worker, entrant);
  if (!sitting.bind(question)) return;
  // The first call loads the code.
  const auto answers = sitting.execute(question, {{{0, kPoisons[0]}, {1, kPoisons[1]}}, true});
  if (!answers || answers->kernels.empty()) return;
  for (const KernelRun& run : answers->kernels) observation.kernels.push_back({run});
  observation.span_us = answers->microseconds.back();
}

// What ncu wrote, with any other failure in the form of its own errors.
std::string run_profiler(Judge& judge, Entrant entrant, const Question& question, double us) {
  Machine& machine = judge.machine();
  const fs::path& program = machine.builder().toolchain().require_cuda().profiler;
  const TemporaryFolder scratch;
  Command command =
      worker_command({"TMPDIR=" + scratch.path().string(), "HOME=" + scratch.path().string()});
  command.folder = scratch.path();
  std::vector<std::string> words = profiler_words(program, kMostLaunches);
  words.insert(words.end(), {"--log-file", "log"});
  command.words.insert(command.words.begin(), words.begin(), words.end());
  entrant.launch = Launch::direct;
  entrant.patience_seconds = kPatienceSeconds + kSlowestUnderProfiler * us / 1e6;

  std::string failure;
  try {
    std::vector<fs::path> readable(entrant.libraries.begin(), entrant.libraries.end());
    // The toolkit's ncu is a script that starts the one under /opt/nvidia.
    readable.insert(readable.end(), {fs::canonical(program).parent_path(), "/opt/nvidia"});
    const auto worker = machine.open_sanitized_worker(command, readable, scratch.path(),
                                                      Machine::Warming::known_kernel);
    const auto answered = judge.sit(*worker, std::move(entrant)).answer_once(question);
    if (!answered) failure = answered.error().reason;
    worker->finish();
  } catch (const MachineError& error) {
    failure = error.what();
  }
  return read_text(scratch.path() / "log").value_or("") +
         (failure.empty() ? "" : "\n==ERROR== " + failure + "\n");
}

void sort_by_time(std::vector<ProfiledKernel>& kernels) {
  std::stable_sort(kernels.begin(), kernels.end(),
                   [](const ProfiledKernel& left, const ProfiledKernel& right) {
                     return left.run.us > right.run.us;
                   });
}

}  // namespace

std::vector<std::string> profiler_words(const fs::path& program, int launches) {
  std::vector<std::string> words = split_words(fmt::format(
      "--csv --page raw --print-units base --print-kernel-base mangled --clock-control none "
      "--launch-count {} --metrics {}",
      launches, metrics_to_collect()));
  words.insert(words.begin(), program);
  return words;
}

void add_counters(Observation& observation, std::string log) {
  auto counted = read_counters(log);
  observation.profiler_log = std::move(log);
  if (!counted) {
    observation.why_no_counters = counted.error();
    return;
  }
  if (observation.kernels.empty()) observation.kernels = *counted;
  for (ProfiledKernel& kernel : observation.kernels) {
    for (const ProfiledKernel& other : *counted) {
      if (other.run.name != kernel.run.name) continue;
      kernel.counters = other.counters;
      kernel.dram_bytes = other.dram_bytes * kernel.run.launches / other.run.launches;
    }
  }
  sort_by_time(observation.kernels);
}

Observation observe(Judge& judge, const std::string& source, const Verdict& verdict, size_t index,
                    Progress& progress) {
  const Stage stage("profiling");
  const Task& task = judge.task();
  Machine& machine = judge.machine();
  const Question& question = judge.exam().timed().at(index);
  Observation observation{
      task.target,
      question.precision,
      machine.facts(),
      verdict.measurements.at(index).us,
      compulsory_bytes(task, question.at, question.precision),
      Ceilings(machine, progress).floor_of(task, question.at, question.precision),
      verdict.resources};
  if (task.target == Target::cpu) {
    observation.why_no_counters = "hone reads counters on NVIDIA GPUs only";
    return observation;
  }
  const auto entrant = judge.admit(judge.submit(source));
  if (!entrant) {
    observation.why_no_counters = "it no longer builds: " + first_line(entrant.error().reason);
    return observation;
  }
  trace_launches(judge, *entrant, question, observation);
  sort_by_time(observation.kernels);
  if (machine.builder().toolchain().require_cuda().profiler.empty()) {
    observation.why_no_counters = "Nsight Compute (ncu) is not installed";
  } else {
    add_counters(observation, run_profiler(judge, *entrant, question, observation.us));
  }
  return observation;
}

}  // namespace hone
