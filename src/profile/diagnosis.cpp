#include "profile/diagnosis.h"

#include <fmt/format.h>

#include "profile/findings.h"
#include "profile/occupancy.h"
#include "util/text.h"

namespace hone {
namespace {

// A unit that is less busy than this is not what the kernel waits for.
constexpr double kBusyPercent = 60;
// Rates against the floor leave out all work beyond the task's own, so less of them suffices.
constexpr double kBusyPercentOfFloor = 40;
constexpr size_t kMostFindings = 3;
constexpr size_t kKernelsShown = 6;

Bottleneck classify(double compute, double memory, double busy) {
  if (std::max(compute, memory) < busy) return Bottleneck::latency;
  // The load and store unit counts in both figures, and makes them equal when it is the limit.
  return compute > memory + 1 ? Bottleneck::compute : Bottleneck::bandwidth;
}

std::vector<Reading> read(const Counters& counters, Bottleneck bottleneck) {
  std::vector<Reading> readings;
  const auto add = [&](const char* counter, const char* name, const char* unit = "%") {
    if (counters.has(counter)) readings.push_back({name, counters[counter], unit});
  };
  add("compute", "compute throughput");
  add("memory", "memory throughput");
  if (bottleneck == Bottleneck::compute) {
    add("issue_slots", "issue slots");
    add("ipc", "instructions a cycle", "");
    add("fma_pipe", "multiply-add unit");
    add("tensor_pipe", "tensor cores");
  } else if (bottleneck == Bottleneck::bandwidth) {
    add("dram", "device memory");
    add("l2", "L2");
    add("l1", "L1 and shared memory");
    for (const std::string kind : {"load", "store"}) {
      if (counters[kind + "_requests"] == 0) continue;
      readings.push_back(
          {"sectors a " + kind, counters[kind + "_sectors"] / counters[kind + "_requests"], ""});
    }
  } else {
    add("occupancy", "achieved occupancy");
    add("ipc", "instructions a cycle", "");
    add("l1_hits", "L1 hit rate");
    add("l2_hits", "L2 hit rate");
    if (const std::string stall = counters.main_stall(); !stall.empty())
      readings.push_back({"stalled on " + stall, 100 * counters.stall_share(stall)});
  }
  return readings;
}

Diagnosis by_rates(const Observation& seen, const ProfiledKernel* main) {
  const Floor floor = seen.floor.value_or(Floor());
  const double compute = 100 * floor.compute_us / seen.us;
  const double memory = 100 * floor.memory_us / seen.us;
  // Slow arithmetic on a CPU is mostly scalar code, not waiting.
  const bool scalar_code = seen.target == Target::cpu && compute > memory;
  Diagnosis diagnosis{
      scalar_code ? Bottleneck::compute : classify(compute, memory, kBusyPercentOfFloor), {}, {}};
  if (compute > 0) diagnosis.readings.push_back({"of the peak flop rate", compute});
  if (memory > 0) diagnosis.readings.push_back({"of a copy's rate", memory});
  if (main != nullptr) {
    diagnosis.readings.push_back(
        {"possible occupancy", 100 * occupancy_of(main->run, seen.device).share});
  }
  return diagnosis;
}

std::string describe_launches(const Observation& seen) {
  std::string text;
  for (size_t i = 0; i < std::min(seen.kernels.size(), kKernelsShown); ++i) {
    const KernelRun& run = seen.kernels[i].run;
    text += fmt::format("- {}: {}{}", run.name.empty() ? "memsets and copies" : run.name,
                        format_microseconds(run.us),
                        run.launches > 1 ? fmt::format(" in {} launches", run.launches) : "");
    if (!run.name.empty()) {
      text += fmt::format("; {} blocks of {}, {} registers, {} bytes shared", run.blocks,
                          run.threads, run.registers, run.shared_bytes);
    }
    text += "\n";
  }
  if (seen.kernels.size() > kKernelsShown)
    text += fmt::format("- and {} more\n", seen.kernels.size() - kKernelsShown);
  return text;
}

}  // namespace

const ProfiledKernel* main_kernel(const Observation& observation) {
  for (const ProfiledKernel& kernel : observation.kernels) {
    if (!kernel.run.name.empty()) return &kernel;
  }
  return nullptr;
}

Diagnosis diagnose(const Observation& observation) {
  const ProfiledKernel* main = main_kernel(observation);
  Diagnosis diagnosis;
  if (main != nullptr && !main->counters.empty()) {
    diagnosis.bottleneck =
        classify(main->counters["compute"], main->counters["memory"], kBusyPercent);
    diagnosis.readings = read(main->counters, diagnosis.bottleneck);
  } else {
    diagnosis = by_rates(observation, main);
  }
  diagnosis.findings = all_findings(observation, diagnosis.bottleneck);
  std::stable_sort(
      diagnosis.findings.begin(), diagnosis.findings.end(),
      [](const Finding& left, const Finding& right) { return left.weight > right.weight; });
  diagnosis.findings.resize(std::min(diagnosis.findings.size(), kMostFindings));
  return diagnosis;
}

std::string describe(const Observation& observation, const Diagnosis& diagnosis) {
  std::string text = format_microseconds(observation.us);
  if (const auto& floor = observation.floor) {
    text += fmt::format(", {:.2f} times the floor of {}", observation.us / floor->us(),
                        format_microseconds(floor->us()));
  }
  text += "\n" + describe_launches(observation);
  std::vector<std::string> readings;
  readings.reserve(diagnosis.readings.size());
  for (const Reading& reading : diagnosis.readings) {
    readings.push_back(fmt::format("{} {:.{}f}{}", reading.name, reading.value,
                                   reading.unit.empty() ? 1 : 0, reading.unit));
  }
  // A whole program has no floor, so without counters nothing tells its class.
  if (observation.floor || observation.why_no_counters.empty()) {
    text += fmt::format("Bound by {}{}: {}\n", kBottleneckNames[diagnosis.bottleneck],
                        observation.why_no_counters.empty() ? "" : ", as far as rates can tell",
                        join(readings, ", "));
  }
  for (size_t i = 0; i < diagnosis.findings.size(); ++i) {
    text += fmt::format("{}. {}\n   Try: {}\n", i + 1, diagnosis.findings[i].what,
                        diagnosis.findings[i].remedy);
  }
  if (!observation.why_no_counters.empty())
    text += "No counters: " + observation.why_no_counters + "\n";
  return text;
}

}  // namespace hone
