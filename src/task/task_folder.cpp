#include "task/task_folder.h"

#include <fmt/format.h>

#include "task/bundled.h"
#include "task/data_files.h"
#include "task/project_format.h"
#include "task/source_file.h"
#include "task/task_format.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr const char* kTaskFile = "task.toml";

std::vector<std::string> optional_files(const Task& task) {
  std::vector<std::string> names = {"inputs.cpp", "check.cpp"};
  for (const char* stem : {"kernel", "vendor", "vendor.tf32", "best"}) {
    names.push_back(stem + task.kernel_extension());
  }
  for (const ElementType precision : task.precisions) {
    names.push_back(fmt::format("best.{}{}", kTypeNames[precision], task.kernel_extension()));
  }
  return names;
}

// Otherwise the start would be ignored without a word.
void refuse_kernel_of_other_target(const Task& task, const fs::path& folder) {
  const bool cuda = task.target == Target::cuda;
  const fs::path other = folder / (cuda ? "kernel.cpp" : "kernel.cu");
  if (task.kernel_file("kernel") != nullptr || !fs::exists(other)) return;
  throw UsageError(fmt::format(
      "{}: the target is {}; rename it to kernel{}, or set target = \"{}\"", other.string(),
      kTargetNames[task.target], task.kernel_extension(), cuda ? "cpu" : "cuda"));
}

void refuse_unknown_input_kinds(const Task& task, const fs::path& toml_path) {
  if (task.file("inputs.cpp") != nullptr) return;
  for (const std::string& kind : task.input_kinds) {
    if (kInputKindNames.parse(kind)) continue;
    throw UsageError(fmt::format("{}: `inputs` names \"{}\", which needs an inputs.cpp; {}",
                                 toml_path.string(), kind, suggest(kind, kInputKindNames.all())));
  }
}

// The bundled tasks that a name which is no task may have meant, as the end of a message.
std::string bundled_hint(const fs::path& path) {
  if (fs::exists(path)) return "";
  const std::string own_name = folder_name(path);
  std::vector<std::string> suites;
  std::vector<std::string> namesakes;
  std::vector<std::string> neighbours;
  for (const fs::path name : bundled_names()) {
    if (!name.has_parent_path()) {
      suites.push_back(name);
      continue;
    }
    if (name.filename() == own_name) namesakes.push_back(name);
    if (name.parent_path() == folder_name(path / "..") || name.parent_path() == own_name)
      neighbours.push_back(name.filename());
  }
  if (!namesakes.empty()) return "; hone brings " + join(namesakes, " and ");
  if (!neighbours.empty())
    return "; of that suite's bundled tasks, " + suggest(own_name, neighbours);
  return suites.empty() ? "" : ", or SUITE/NAME for a bundled one of " + join(suites, ", ");
}

}  // namespace

Task load_task(const fs::path& path) {
  const fs::path place = local_or_bundled(path);
  const fs::path folder = place.filename() == kTaskFile ? place.parent_path() : place;
  const fs::path toml_path = folder / kTaskFile;
  if (!fs::exists(toml_path)) {
    throw UsageError(fmt::format("{} is not a task: name a folder that holds a {}{}", path.string(),
                                 kTaskFile, bundled_hint(path)));
  }
  const std::string text = read_text_or_throw(toml_path);
  Task task = parse_task_toml(text, toml_path);
  task.files[kTaskFile] = text;
  if (task.project) {
    if (fs::exists(folder / kContextFile))
      task.files[kContextFile] = read_text_or_throw(folder / kContextFile);
    const std::string best = "best" + task.kernel_extension();
    if (fs::exists(folder / best)) task.files[best] = read_text_or_throw(folder / best);
    complete_project(task, folder / task.project->root);
    return task;
  }
  if (!fs::exists(folder / task.reference_file)) {
    throw UsageError(
        fmt::format("{} is missing: write the plain loop that defines the answer there",
                    (folder / task.reference_file).string()));
  }
  task.files[task.reference_file] = read_source(folder / task.reference_file);
  for (const std::string& name : optional_files(task)) {
    if (fs::exists(folder / name)) task.files[name] = read_source(folder / name);
  }
  for (const std::string& name : task.also_bench) task.files[name] = read_source(folder / name);
  refuse_kernel_of_other_target(task, folder);
  refuse_unknown_input_kinds(task, toml_path);
  find_data_files(task, folder);
  return task;
}

Task task_from_files(TaskFiles files) {
  Task task = parse_task_toml(files[kTaskFile], kTaskFile);
  task.files = std::move(files);
  return task;
}

std::vector<fs::path> find_tasks(const fs::path& path) {
  const fs::path place = local_or_bundled(path);
  if (!fs::is_directory(place) || fs::exists(place / kTaskFile)) return {path};
  std::vector<fs::path> tasks;
  for (const auto& entry : fs::recursive_directory_iterator(place)) {
    if (entry.path().filename() == kTaskFile)
      tasks.push_back(path / entry.path().parent_path().lexically_relative(place));
  }
  if (tasks.empty())
    throw UsageError(fmt::format("there is no {} under {}", kTaskFile, path.string()));
  std::sort(tasks.begin(), tasks.end());
  return tasks;
}

void restrict_precision(Task& task, const std::string& name) {
  if (name.empty()) return;
  if (task.project) throw UsageError("--precision is for kernels; a whole program has its own");
  std::vector<std::string> offered;
  offered.reserve(task.precisions.size());
  for (const ElementType precision : task.precisions) offered.emplace_back(kTypeNames[precision]);
  if (!is_one_of(name, offered)) {
    throw UsageError(
        fmt::format("{} has no precision {}; it has {}", task.name, name, join(offered, ", ")));
  }
  task.precisions = {*kTypeNames.parse(name)};
}

}  // namespace hone
