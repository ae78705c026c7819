#include "project/workshop.h"

#include <fmt/format.h>

#include <set>

#include "compile/diagnostics.h"
#include "project/tree.h"
#include "task/project_format.h"
#include "task/regions.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr double kLimitSeconds = 1800;
constexpr size_t kLinesBeforeError = 2;

// A build prints its commands first, and there may be hundreds.
std::string errors_in(std::string_view log) {
  size_t at = lower_case(log).find("error");
  if (at == std::string::npos) return last_part(log);
  for (size_t line = 0; line <= kLinesBeforeError && at > 0 && at != std::string::npos; ++line)
    at = log.rfind('\n', at - 1);
  return condense_errors(log.substr(at == std::string::npos ? 0 : at));
}

}  // namespace

Workshop::Workshop(const Project& project, Machine& machine)
    : project_(project), machine_(machine), tree_(folder_.path() / "tree") {
  copy_project(project, tree_);
}

Outcome<std::string> Workshop::build(const FileTexts& files, Rebuild rebuild,
                                     const std::vector<std::string>& environment) {
  for (const auto& [name, text] : files) {
    const auto [known, is_new] = written_.try_emplace(name, text);
    if (!is_new && known->second == text) continue;
    known->second = text;
    write_file(tree_ / name, text);
    // The file system's own clock ticks too seldom to tell this from the last build.
    fs::last_write_time(tree_ / name, fs::file_time_type::clock::now());
    is_stale_ |= !is_source_file(name);
  }
  if (is_stale_ || rebuild == Rebuild::everything || !environment.empty()) touch_sources(tree_);
  is_stale_ = !environment.empty();

  const TemporaryFolder scratch(folder_.path());
  Command command = shell_command(project_, machine_, {tree_, scratch.path()}, project_.build);
  command.environment.insert(command.environment.end(), environment.begin(), environment.end());
  const Finished finished = run_command(command, kLimitSeconds);
  std::string log = replace_all(finished.output, tree_.string() + "/", "");
  if (finished.succeeded()) return log;
  return reject(Status::build_error,
                finished.timed_out
                    ? fmt::format("the build did not finish within {} s", kLimitSeconds)
                    : errors_in(log));
}

Workshop::Rebuild prove_rebuilds(const Task& task, const FileTexts& originals, Workshop& workshop) {
  const Project& project = *task.project;
  auto rebuild = Workshop::Rebuild::what_changed;
  std::set<std::string> proved;
  for (size_t i = 0; i < project.regions.size(); ++i) {
    if (!proved.insert(project.regions[i].file).second) continue;
    std::vector<std::string> texts = read_regions(project);
    // Fortran may only warn of the first line.
    texts[i].insert(0, "#error is_this_rebuilt\n@@@\n");
    const FileTexts broken =
        changed_files(task, originals, join_regions(project.regions, texts)).value();
    if (workshop.build(broken, rebuild)) {
      rebuild = Workshop::Rebuild::everything;
      if (workshop.build(broken, rebuild)) {
        throw UsageError(fmt::format(
            "`{}` succeeds with an #error in {}, so a change there would have no effect. Give a "
            "--build that compiles it and fails when the compiler does, or another region",
            project.build, to_text(project.regions[i])));
      }
    }
    // Or the next file's probe would fail for what this one left unbuilt.
    if (const auto built = workshop.build(originals, rebuild); !built)
      throw UsageError("the build fails when it is repeated:\n" + built.error().reason);
  }
  return rebuild;
}

}  // namespace hone
