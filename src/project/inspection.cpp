#include "project/inspection.h"

#include <fmt/format.h>

#include "judge/sanitizer_log.h"
#include "judge/sanitizers.h"
#include "project/emptied.h"
#include "util/stages.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr size_t kMostKernels = 4;
constexpr int kSanitizedLaunches = 3;
constexpr double kToolSeconds = 120;

// initcheck is missing because it would miss the writes of the launches that it skips.
constexpr std::array<std::pair<const char*, const char*>, 3> kSanitizers = {
    {{"synccheck", "misused barriers"},
     {"memcheck", "accesses out of bounds"},
     {"racecheck", "races in shared memory"}}};

// The longest few that `source` names.
std::vector<std::string> own_kernels(const GpuRecord& record, const std::string& source) {
  std::vector<std::string> names;
  for (const KernelRun& kernel : record.kernels) {
    const std::string name = plain_name(kernel.name);
    if (names.size() < kMostKernels && is_identifier(name) && contains_name(source, name) &&
        !is_one_of(name, names)) {
      names.push_back(name);
    }
  }
  return names;
}

double limit_for(const ProjectJudge& judge, size_t run) {
  return kToolSeconds + 4 * patience_seconds(judge.study().baselines[run]);
}

// An empty name stands for the first launches of any kernel.
std::string sanitizer_log(ProjectJudge& judge, const fs::path& tree, const char* tool,
                          const std::string& kernel) {
  std::vector<std::string> words =
      split_words(fmt::format("--tool {} --launch-count {} --print-limit 4 --show-backtrace device "
                              "--report-api-errors no --launch-timeout 100",
                              tool, kSanitizedLaunches));
  words.insert(words.begin(), judge.machine().builder().toolchain().require_cuda().sanitizer);
  if (!kernel.empty()) words.insert(words.end(), {"--kernel-name", "kns=" + kernel});
  return judge.executor().inspect(tree, 0, words, limit_for(judge, 0));
}

}  // namespace

Observation observe_program(ProjectJudge& judge, const std::string& source, size_t run, double us) {
  const Stage stage("profiling");
  Machine& machine = judge.machine();
  Observation observation{machine.target(), ElementType::f32, machine.facts(), us};
  if (machine.target() == Target::cpu) {
    observation.why_no_counters = "hone reads counters on NVIDIA GPUs only";
    return observation;
  }
  const auto tree = judge.builds().build_together({{source}}).front();
  const auto marked = tree.and_then(
      [&](const fs::path& built) { return judge.run_once(built, run, Injection::on); });
  if (!marked) {
    observation.why_no_counters = "it no longer passes: " + first_line(marked.error().reason);
    return observation;
  }
  const GpuRecord& record = *marked->trace.gpu;
  observation.span_us = record.span_us;
  for (const KernelRun& kernel : record.kernels) observation.kernels.push_back({kernel});
  const std::vector<std::string> names = own_kernels(record, source);
  const fs::path& profiler = machine.builder().toolchain().require_cuda().profiler;
  if (profiler.empty()) {
    observation.why_no_counters = "Nsight Compute (ncu) is not installed";
  } else {
    std::vector<std::string> words =
        profiler_words(profiler, static_cast<int>(std::max<size_t>(names.size(), 1)));
    words.insert(words.end(),
                 {"--kill", "yes", "--kernel-id",
                  fmt::format("::regex:^({})$:1", names.empty() ? ".*" : join(names, "|"))});
    add_counters(observation, judge.executor().inspect(*tree, run, words, limit_for(judge, run)));
  }
  // The diagnosis is about the first, which should be one that a candidate can change.
  std::stable_partition(
      observation.kernels.begin(), observation.kernels.end(),
      [&](const ProfiledKernel& kernel) { return is_one_of(plain_name(kernel.run.name), names); });
  return observation;
}

Outcome<Coverage> sanitize_program(ProjectJudge& judge, const std::string& source,
                                   const GpuRecord& record, const fs::path& built,
                                   const fs::path& start, Progress& progress) {
  const Stage stage("sanitizers");
  const Target target = judge.machine().target();
  if (target == Target::cpu)
    return unsanitized(target, "g++'s sanitizers would need a build of their own");
  if (judge.machine().builder().toolchain().require_cuda().sanitizer.empty())
    return unsanitized(target, "compute-sanitizer is not installed");

  Coverage coverage{
      {}, {"reads of unwritten global memory: initcheck would have to follow every launch"}};
  std::vector<std::string> kernels = own_kernels(record, source);
  if (kernels.empty()) kernels.emplace_back();
  for (const auto& [tool, subject] : kSanitizers) {
    progress.step(fmt::format("running {}", tool));
    for (const std::string& kernel : kernels) {
      const std::string log = sanitizer_log(judge, built, tool, kernel);
      const std::string finding = first_finding(log);
      if (!finding.empty() && first_finding(sanitizer_log(judge, start, tool, kernel)).empty()) {
        return reject(Status::wrong,
                      fmt::format("its results are right only by luck: {} finds {}: {}", tool,
                                  subject, finding));
      }
      const std::string what =
          fmt::format("{}, by {}, in the first {} launches of {}", subject, tool,
                      kSanitizedLaunches, kernel.empty() ? "any kernel" : kernel);
      const std::string trouble =
          finding.empty() ? trouble_in(log) : "it finds some, as in the start: " + finding;
      trouble.empty() ? coverage.checked.push_back(what)
                      : coverage.not_checked.push_back(fmt::format("{}: {}", what, trouble));
    }
  }
  return coverage;
}

}  // namespace hone
