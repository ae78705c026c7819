#include "init/confined_trial.h"

#include <fmt/format.h>

#include "util/exit_status.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr double kLimitSeconds = 300;
constexpr double kEndSeconds = 5;

// The filter that shuts out the network also forbids the process groups that hone starts its
// workers in. So hone runs without it, beside a hone-worker that puts each worker under it.
constexpr std::string_view kWorkerWithoutNetwork = R"(#!/bin/sh
exec "${0%/*}/worker" --confine --network -- "${0%/*}/worker" "$@"
)";

fs::path stage_programs(const fs::path& folder) {
  fs::copy_file(executable_folder() / "hone", folder / "hone");
  fs::copy_file(worker_program(), folder / "worker");
  write_file(folder / "hone-worker", kWorkerWithoutNetwork);
  fs::permissions(folder / "hone-worker", fs::perms::owner_all);
  return folder / "hone";
}

std::vector<std::string> notes_in(const std::string& output) {
  std::vector<std::string> notes;
  for (const std::string_view line : split_lines(output)) {
    if (line.starts_with(kNoteMark)) notes.emplace_back(line.substr(kNoteMark.size()));
  }
  return notes;
}

// Without the progress that came before it.
std::string fault_in(const std::string& output) {
  constexpr std::string_view kStart = "hone: ";
  const size_t at = output.find(kStart);
  return at == std::string::npos ? output : output.substr(at + kStart.size());
}

}  // namespace

std::vector<std::string> try_confined(const TaskFiles& files, Machine& cpu) {
  const Protections protections = cpu.builder().protections();
  // Programs may run from the cache, which is not so of every /tmp.
  const TemporaryFolder programs(cache_folder());
  const TemporaryFolder scratch(cache_folder());
  for (const auto& [name, text] : files) write_file(scratch.path() / "task" / name, text);
  const Command command{
      {protections.network ? stage_programs(programs.path()) : executable_folder() / "hone", "init",
       "task", "--on-cpu"},
      scratch.path(),
      {"TMPDIR=" + scratch.path().string(), "XDG_CACHE_HOME=" + scratch.path().string(),
       "CXX=" + cpu.builder().toolchain().require_host().program.string()}};
  // The lock that makes hone processes take turns on the CPU.
  const fs::path lock = "/tmp/hone-" + cpu.facts().uuid + ".lock";
  Process trial(confined(
      command, confinement_flags({protections.files, false}, cpu.builder().toolchain(),
                                 {programs.path(), worker_program()}, {scratch.path(), lock})));
  const bool in_time = trial.ends_within(Deadline(kLimitSeconds));
  if (!in_time) trial.ask_to_end();
  trial.wait_until_ended(Deadline(kEndSeconds));
  if (!in_time) {
    throw UsageError(fmt::format(
        "the reference did not get through its trial within {} s: look for an endless loop, state "
        "`flops`, and use hone::for_each or a smaller timed case",
        kLimitSeconds));
  }
  const std::string output = printable(trial.output());
  if (trial.exit_code() == kDone) return notes_in(output);
  const std::string fault = fault_in(output);
  if (trial.exit_code() == kCannotDo && !contains(fault, "time smaller cases"))
    throw MachineError("the model's task could not be tried: " + fault);
  throw UsageError(std::string(trim(fault)));
}

}  // namespace hone
