// A run for each task of a suite. All are made at once, so that --resume needs no task's folder.

#include <fmt/format.h>

#include "cli/optimize.h"
#include "cli/suite.h"
#include "model/inbox.h"
#include "store/run_store.h"
#include "task/task_folder.h"
#include "util/text.h"

namespace hone {
namespace {

// One such failure may be the task's. More are the device's or the provider's.
constexpr int kMostMachineFailuresInARow = 2;

void claim_folder(const fs::path& folder) {
  if (holds_suite_of_runs(folder)) return;
  if (fs::exists(folder) && (!fs::is_directory(folder) || !fs::is_empty(folder)))
    throw UsageError("--out: " + folder.string() + " is not an empty folder");
  fs::create_directories(folder / "inbox");
  write_file(
      folder / kSuiteFile,
      "The runs in this folder share its inbox. `hone optimize --resume` goes on with all.\n");
}

}  // namespace

int start_suite(const OptimizeOptions& options) {
  const std::vector<fs::path> tasks = select_tasks({options.task}, options.filter);
  if (fs::path(options.from).has_parent_path())
    throw UsageError("for a suite, --from names a file in each task's folder, such as best.cu");
  Progress progress;
  // Bad settings would otherwise be refused once for each task.
  const std::string precision = settle({}, options.choices, nullptr, progress).precision;
  claim_folder(options.out);
  int status = kDone;
  for (const fs::path& task : tasks) {
    OptimizeOptions one = options;
    one.task = task;
    one.out = fs::path(options.out) /
              replace_all(task.lexically_relative(options.task).string(), "/", "-");
    if (!options.from.empty()) one.from = task / options.from;
    try {
      if (RunStore::exists_in(one.out)) {
        progress.warn(one.out + " holds a run already, which goes on with its own settings");
      } else if (has_precision(load_task(task), precision)) {
        create_run(one);
      }
    } catch (const UsageError& error) {
      progress.warn(fmt::format("{} is left out: {}", task.string(), error.what()));
      status = kBadUsage;
    }
  }
  return std::max(status, resume_suite({.resume = options.out, .json = options.json}));
}

int resume_suite(const OptimizeOptions& options) {
  const std::vector<fs::path> runs = runs_in(options.resume);
  if (runs.empty()) throw UsageError(options.resume + " holds no run");
  Progress progress;
  std::array<std::vector<std::string>, kWaiting + 1> by_status;
  int machine_failures = 0;
  for (size_t i = 0; i < runs.size() && machine_failures < kMostMachineFailuresInARow; ++i) {
    progress.step(fmt::format("run {} of {}: {}", i + 1, runs.size(), runs[i].string()));
    OptimizeOptions one = options;
    one.resume = runs[i];
    int status = kDone;
    try {
      status = resume_run(one);
    } catch (const std::exception& error) {
      progress.warn(fmt::format("{}: {}", one.resume, error.what()));
      status = status_for(error);
    }
    machine_failures = status == kCannotDo ? machine_failures + 1 : 0;
    by_status.at(status).push_back(runs[i].filename());
  }

  std::string text = fmt::format("{} of {} runs are done", by_status[kDone].size(), runs.size());
  int worst = kDone;
  for (const auto& [status, phrase] :
       {std::pair(kRejected, "have no kernel that passed"), std::pair(kBadUsage, "were refused"),
        std::pair(kWaiting, "wait for replies"), std::pair(kCannotDo, "could not go on")}) {
    if (by_status[status].empty()) continue;
    text += fmt::format("\n  {}: {}", phrase, join(by_status[status], ", "));
    worst = status;
  }
  if (worst >= kCannotDo) text += "\nTo go on with all: hone optimize --resume " + options.resume;
  progress.warn(text);
  return worst;
}

}  // namespace hone
