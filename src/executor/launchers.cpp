#include "executor/launchers.h"

#include <fmt/format.h>
#include <unistd.h>

#include "util/files.h"
#include "util/sh_quoted.h"
#include "util/text.h"

namespace hone {
namespace {

using Words = std::vector<std::string>;

enum class Kind { local, ssh, slurm, command };
constexpr EnumNames<Kind, 4> kKindNames{{"local", "ssh", "slurm", "command"}};

struct Place {
  Kind kind;
  std::string detail;  // a host, or a command

  bool uses_ssh() const { return (kind == Kind::ssh || kind == Kind::slurm) && !detail.empty(); }
  bool is_host() const { return kind == Kind::local || kind == Kind::ssh; }
};

Place parse_place(const std::string& text) {
  const size_t colon = text.find(':');
  const bool has_detail = colon != std::string::npos;
  const auto kind = kKindNames.parse(text.substr(0, colon));
  const std::string detail(has_detail ? trim(std::string_view(text).substr(colon + 1)) : "");
  const bool needs_detail = has_detail || kind == Kind::ssh || kind == Kind::command;
  if (!kind || (needs_detail && detail.empty()) || (kind == Kind::local && has_detail)) {
    throw UsageError(fmt::format(
        "--on takes local, ssh:HOST, slurm, slurm:HOST or command:LAUNCHER, not `{}`", text));
  }
  Place place{*kind, detail};
  if (place.uses_ssh() && (detail.starts_with('-') || split_words(detail).size() > 1)) {
    throw UsageError(
        fmt::format("--on: `{}` is not a host; give ssh its options with --ssh-arg", detail));
  }
  return place;
}

std::vector<Place> places_of(const Placement& placement) {
  std::vector<Place> places;
  places.reserve(placement.places.size());
  for (const std::string& text : placement.places) places.push_back(parse_place(text));
  if (places.empty()) places.push_back({Kind::local, ""});
  return places;
}

Words operator+(Words words, const Words& more) {
  words.insert(words.end(), more.begin(), more.end());
  return words;
}

// A leading ~/ is left for the other side's shell to expand.
std::string for_shell(const Words& words) {
  Words quoted;
  for (const std::string& word : words) {
    const size_t plain = word.starts_with("~/") ? 2 : 0;
    quoted.push_back(word.substr(0, plain) + sh_quoted(word.substr(plain)));
  }
  return join(quoted, " ");
}

// ssh runs apart from the terminal, so it could ask for no password.
Words through_ssh(const Placement& placement, const std::string& host, const Words& words) {
  return Words{"ssh"} + placement.ssh_arguments + Words{"-T",
                                                        "-a",
                                                        "-x",
                                                        "-oBatchMode=yes",
                                                        "-oConnectTimeout=30",
                                                        "--",
                                                        host,
                                                        for_shell(words)};
}

// The cores are for the compilers. The user's own words come last, so that they win.
Words srun_words(const Placement& placement, Target target) {
  Words words = {"srun", "--job-name=hone", "--nodes=1", "--ntasks=1", "--cpus-per-task=4"};
  const std::string gres =
      placement.gres.empty() && target == Target::cuda ? "gpu:1" : placement.gres;
  for (const auto& [flag, value] : {std::pair("partition", placement.partition),
                                    {"account", placement.account},
                                    {"time", placement.time},
                                    {"gres", gres}}) {
    if (!value.empty()) words.push_back(fmt::format("--{}={}", flag, value));
  }
  return words + placement.srun_arguments;
}

Words words_for(const Place& place, const Placement& placement, Target target) {
  const std::string own_program = fs::read_symlink("/proc/self/exe");
  if (place.kind == Kind::local) return {own_program, "executor"};
  // A login node shares its files with its cluster.
  const std::string usual = place.detail.empty() ? own_program : "hone";
  const Words executor = {placement.program.empty() ? usual : placement.program, "executor"};
  if (place.kind == Kind::command)
    return Words{"/bin/sh", "-c", place.detail + " \"$@\"", "sh"} + executor;
  if (place.kind == Kind::ssh) return through_ssh(placement, place.detail, executor);
  Words job = srun_words(placement, target) + executor;
  if (!place.uses_ssh()) return job;
  // sshd signals nobody when the connection ends, and a waiting srun does not read its input. So
  // `cat` does, and whichever ends first takes the session with it.
  return through_ssh(placement, place.detail,
                     Words{"sh", "-c", R"({ cat; kill 0; } | { "$@"; kill 0; })", "sh"} + job);
}

// A launcher needs the user's agent, tickets and modules, and srun hands them all to the job.
Words environment_without_keys(const Words& secrets) {
  Words entries;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view name = split(*entry, '=').front();
    if (!name.ends_with("_API_KEY") && !is_one_of(name, secrets)) entries.emplace_back(*entry);
  }
  return entries;
}

}  // namespace

void check_placement(const Placement& placement) {
  bool slurm = false;
  bool ssh = false;
  bool elsewhere = false;
  for (const Place& place : places_of(placement)) {
    slurm |= place.kind == Kind::slurm;
    ssh |= place.uses_ssh();
    elsewhere |= place.kind != Kind::local;
  }
  const auto require = [](bool unsaid, bool used, const char* flag, const char* place) {
    if (!unsaid && !used) throw UsageError(fmt::format("{} needs --on {}", flag, place));
  };
  require(placement.partition.empty(), slurm, "--partition", "slurm");
  require(placement.account.empty(), slurm, "--account", "slurm");
  require(placement.time.empty(), slurm, "--time", "slurm");
  require(placement.gres.empty(), slurm, "--gres", "slurm");
  require(placement.srun_arguments.empty(), slurm, "--srun-arg", "slurm");
  require(placement.ssh_arguments.empty(), ssh, "--ssh-arg", "ssh:HOST");
  require(placement.program.empty(), elsewhere, "--remote-hone", "with another machine");
}

std::vector<Launcher> launchers_for(const Placement& placement, Target target) {
  const Words environment = environment_without_keys(placement.secrets);
  std::vector<Launcher> launchers;
  for (const Place& place : places_of(placement)) {
    Launcher launcher{std::string(kKindNames[place.kind]), words_for(place, placement, target),
                      environment};
    if (place.uses_ssh()) launcher.place += ":" + place.detail;
    if (!find_program(launcher.words.front())) {
      throw MachineError(fmt::format(
          "--on {} needs {}, which is not on the PATH{}", launcher.place, launcher.words.front(),
          place.uses_ssh() ? "" : "; from outside the cluster, say --on slurm:LOGIN_NODE"));
    }
    launcher.may_wait_in_queue = !place.is_host();
    if (place.is_host()) launcher.most_gpus = placement.workers.value_or(kMostWorkers);
    launchers.insert(launchers.end(), place.is_host() ? 1 : placement.workers.value_or(1),
                     launcher);
  }
  return launchers;
}

}  // namespace hone
