#include "cli/suite.h"

#include <fmt/format.h>
#include <fnmatch.h>

#include <set>

#include "model/inbox.h"
#include "store/run_store.h"
#include "task/bundled.h"
#include "task/task_folder.h"
#include "util/text.h"

namespace hone {
namespace {

bool matches(const fs::path& folder, const std::string& filter) {
  const std::string name = folder_name(folder);
  const std::string with_suite = folder_name(folder / "..") + "/" + name;
  const auto patterns = split(filter, ',');
  return std::any_of(patterns.begin(), patterns.end(), [&](std::string_view pattern) {
    const std::string& subject = contains(pattern, "/") ? with_suite : name;
    return fnmatch(std::string(trim(pattern)).c_str(), subject.c_str(), 0) == 0;
  });
}

}  // namespace

std::vector<fs::path> select_tasks(const std::vector<std::string>& paths,
                                   const std::string& filter) {
  std::vector<fs::path> tasks;
  std::set<fs::path> seen;
  for (const std::string& path : paths) {
    for (const fs::path& found : find_tasks(path)) {
      const fs::path folder = found.filename() == "task.toml"
                                  ? fs::absolute(local_or_bundled(found)).parent_path()
                                  : found;
      if ((filter.empty() || matches(folder, filter)) &&
          seen.insert(fs::weakly_canonical(local_or_bundled(folder))).second)
        tasks.push_back(folder);
    }
  }
  if (tasks.empty())
    throw UsageError(
        fmt::format("--filter {} matches no task under {}", filter, join(paths, " or ")));
  return tasks;
}

bool holds_suite_of_runs(const fs::path& folder) {
  return fs::exists(folder / kSuiteFile) && !RunStore::exists_in(folder);
}

std::vector<fs::path> runs_in(const fs::path& suite_folder) {
  std::vector<fs::path> runs;
  for (const auto& entry : fs::directory_iterator(suite_folder)) {
    if (entry.is_directory() && RunStore::exists_in(entry.path())) runs.push_back(entry.path());
  }
  std::sort(runs.begin(), runs.end());
  return runs;
}

bool has_precision(const Task& task, const std::string& precision) {
  return precision.empty() ||
         std::any_of(task.precisions.begin(), task.precisions.end(),
                     [&](ElementType own) { return kTypeNames[own] == precision; });
}

}  // namespace hone
