#include <fmt/format.h>

#include <iostream>

#include "cli/commands.h"
#include "compile/fortran.h"
#include "judge/card.h"
#include "judge/python_process.h"
#include "util/json.h"
#include "util/text.h"

namespace hone {
namespace {

// The same findings as lines for people and as JSON.
struct Findings {
  OrderedJson json = OrderedJson::object();
  std::string text;
  std::vector<std::string> missing;

  void line(std::string_view what, std::string_view value) {
    text += fmt::format("{:<18}{}\n", what, value);
  }
};

void examine_toolchain(const Toolchain& toolchain, Findings& findings) {
  const auto& cuda = toolchain.cuda;
  const auto note = [&](const char* what, const std::optional<std::string>& value) {
    findings.json[what] = value;
    findings.line(what, value.value_or("not found"));
  };
  note("g++", toolchain.host ? std::optional(first_line(toolchain.host->version)) : std::nullopt);
  note("nvcc", cuda ? std::optional(fmt::format("CUDA {}.{} in {}", cuda->major, cuda->minor,
                                                cuda->root.string()))
                    : std::nullopt);
  for (const auto& [what, part] : {std::pair("cupti", &CudaToolkit::cupti),
                                   {"compute-sanitizer", &CudaToolkit::sanitizer},
                                   {"ncu", &CudaToolkit::profiler}}) {
    note(what,
         cuda && !((*cuda).*part).empty() ? std::optional(((*cuda).*part).string()) : std::nullopt);
  }
  note("cache", cache_folder().string());
  try {
    toolchain.require_cuda();
  } catch (const MachineError& error) {
    findings.missing.emplace_back(error.what());
  }
}

// Only a task whose reference needs one of these misses it.
void examine_optional_tools(Findings& findings) {
  const auto note = [&](const char* what, const std::optional<std::string>& value,
                        std::string_view use) {
    findings.json[what] = value;
    findings.line(what, value.value_or(fmt::format("not found (optional: {})", use)));
  };
  const auto gfortran = find_gfortran();
  note("gfortran", gfortran ? std::optional(first_line(gfortran->version)) : std::nullopt,
       "for a reference in Fortran");
  std::optional<std::string> pytorch;
  try {
    pytorch = PythonProcess("").pytorch();
  } catch (const MachineError&) {
    pytorch = std::nullopt;
  }
  note("pytorch", pytorch, "for a reference in Python; HONE_PYTHON names the Python");
}

void measure_ceilings(Machine& machine, Progress& progress, Findings& findings) {
  Ceilings ceilings(machine, progress, Ceilings::Cache::refresh);
  auto& json = findings.json[std::string(kTargetNames[machine.target()])];
  const auto note = [&](const std::string& key, const std::string& what,
                        std::optional<double> value, double unit, const char* unit_name) {
    if (value) *value /= unit;
    json[key] = value;
    findings.line("  " + what,
                  value ? fmt::format("{:.4g} {}", *value, unit_name) : "could not be measured");
    return value.has_value();
  };
  note("smallest_kernel_us", "smallest kernel", ceilings.smallest_kernel_us(), 1, "us");
  note("copy_gb_per_s", "copy", ceilings.bytes_per_second(), 1e9, "GB/s, read plus written");
  for (const FlopsUnit unit : {FlopsUnit::f32, FlopsUnit::f64, FlopsUnit::tf32, FlopsUnit::bf16}) {
    const bool tensor = unit == FlopsUnit::tf32 || unit == FlopsUnit::bf16;
    if (tensor && machine.facts().capability < 80) continue;
    const std::string name(kFlopsUnitNames[unit]);
    const bool measured = note(name + "_tflops", name + (tensor ? " cuBLAS" : " FMA"),
                               ceilings.flops_per_second(unit), 1e12, "TFLOP/s");
    if (!measured && unit == FlopsUnit::tf32) {
      findings.missing.emplace_back(
          "cuBLAS did not run, so vendor times will be missing: install the toolkit's libraries");
    }
  }
}

bool examine_target(Target target, Progress& progress, Findings& findings) {
  const std::string name(kTargetNames[target]);
  try {
    Machine machine(target);
    const DeviceFacts& facts = machine.facts();
    findings.json[name] = {{"device", facts.name}, {"timer", facts.timer}};
    findings.line(name + " target", facts.name);
    if (target == Target::cuda) {
      findings.json[name]["architecture"] = "sm_" + machine.builder().architecture();
      for (const auto& [key, fact] : kGpuFacts) findings.json[name][key] = facts.*fact;
      findings.line(
          "  card",
          fmt::format("sm_{}, {} multiprocessors, {} GiB, {} MiB of L2, driver for CUDA {}.{}",
                      machine.builder().architecture(), facts.multiprocessors,
                      facts.memory_bytes >> 30, facts.l2_bytes >> 20, facts.driver_version / 1000,
                      facts.driver_version % 1000 / 10));
    } else {
      findings.json[name]["vector_instructions"] = vector_instructions();
    }
    findings.line("  timer", facts.timer);
    const Protections protections = machine.builder().protections();
    findings.json[name]["confined"] = {{"files", protections.files},
                                       {"network", protections.network}};
    findings.line("  confined",
                  fmt::format("files: {}, network: {}", protections.files ? "yes" : "no",
                              protections.network ? "yes" : "no"));
    if (!describe_gaps(protections).empty())
      findings.missing.push_back(name + " target: " + describe_gaps(protections));
    if (facts.timer == "events") {
      findings.missing.emplace_back(
          "CUPTI is not working, so CUDA events are used, which add about 2 us a call: "
          "install the toolkit's CUPTI and build hone again");
    }
    measure_ceilings(machine, progress, findings);
    return true;
  } catch (const MachineError& error) {
    findings.json[name] = nullptr;
    findings.line(name + " target", "not available");
    if (!is_one_of(error.what(), findings.missing)) findings.missing.emplace_back(error.what());
    return false;
  }
}

}  // namespace

int run_doctor(bool json) {
  Progress progress;
  Findings findings;
  examine_toolchain(Toolchain::detect(), findings);
  examine_optional_tools(findings);
  const bool has_cpu = examine_target(Target::cpu, progress, findings);
  const bool has_cuda = examine_target(Target::cuda, progress, findings);
  findings.json["missing"] = findings.missing;
  for (const std::string& item : findings.missing) findings.line("missing", item);
  progress.clear();
  std::cout << (json ? to_line(findings.json) + "\n" : findings.text);
  return has_cpu || has_cuda ? kDone : kCannotDo;
}

}  // namespace hone
