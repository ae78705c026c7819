#include "init/project_draft.h"

#include <fmt/format.h>

#include "init/project_context.h"
#include "init/project_regions.h"
#include "project/baseline.h"
#include "project/emptied.h"
#include "project/tree.h"
#include "task/project_format.h"
#include "task/regions.h"
#include "task/task_format.h"
#include "util/text.h"

namespace hone {
namespace {

// A library's kernel has no source here.
std::string hottest_own_kernel(const Sources& sources, const GpuRecord& record) {
  for (const KernelRun& kernel : record.kernels) {
    std::string name = plain_name(kernel.name);
    const auto defines_it = [&](const Declaration& found) {
      return found.kind == Declaration::Kind::function && found.names[0] == name &&
             contains(found.head(), "__global__");
    };
    if (!sources.where(defines_it).empty()) return name;
  }
  throw UsageError(
      "no kernel that it launches is defined in its own sources; name the lines that may change "
      "with --region FILE:FIRST-LAST");
}

void refuse_unlaunched(const std::string& name, const GpuRecord& record) {
  std::vector<std::string> launched;
  for (const KernelRun& kernel : record.kernels) {
    if (!kernel.name.empty()) launched.push_back(plain_name(kernel.name));
  }
  if (is_one_of(name, launched)) return;
  throw UsageError(
      fmt::format("the first --run launches no kernel `{}`; {}", name, suggest(name, launched)));
}

std::vector<Region> find_regions(const Project& project, const Sources& sources,
                                 const std::optional<GpuRecord>& gpu, const RegionChoice& choice) {
  if (!choice.regions.empty() && !choice.functions.empty())
    throw UsageError("give --region or --function, not both");
  if (!choice.regions.empty()) return given_regions(project, choice.regions);
  std::vector<std::string> names;
  for (const std::string& given : choice.functions) {
    names.push_back(plain_name(given));
    if (gpu) refuse_unlaunched(names.back(), *gpu);
  }
  if (!names.empty()) return regions_around(sources, names);
  if (auto marked = marked_regions(sources); !marked.empty()) return marked;
  if (gpu) return regions_around(sources, {hottest_own_kernel(sources, *gpu)});
  throw UsageError(
      "hone cannot see where a CPU program spends its time. Name what may change with --function "
      "NAME or --region FILE:FIRST-LAST, or put EVOLVE-BLOCK-START and EVOLVE-BLOCK-END around it");
}

}  // namespace

Target guess_target(const Project& project) {
  const std::vector<fs::path> files = project_files(project);
  const auto is_cuda = [&](const fs::path& file) {
    return file.extension() == ".cu" ||
           (is_source_file(file) &&
            contains(read_text(project.root / file).value_or(""), "__global__"));
  };
  return contains_name(project.build, "nvcc") || std::any_of(files.begin(), files.end(), is_cuda)
             ? Target::cuda
             : Target::cpu;
}

Survey survey_project(const Task& task, Machine& machine, Progress& progress) {
  progress.step("building the program as it stands");
  const Builds builds(task, machine);
  progress.step(fmt::format("running `{}`", task.project->runs.front()));
  Executor executor(*task.project, machine);
  Survey survey{run_original(task, 0, builds, executor, machine), builds.original_log()};
  // Injection slows its start, and a first run finds the caches cold.
  const auto plain =
      executor.execute(builds.original_tree(), 0, Injection::off, 10 + 5e-6 * survey.trace.wall_us);
  if (plain) survey.trace.wall_us = plain->wall_us;
  return survey;
}

void choose_regions(Task& task, const Survey& survey, const RegionChoice& choice) {
  Project& project = *task.project;
  Sources sources(project);
  sources.keep_built(survey.build_log);
  const auto& gpu = survey.trace.gpu;
  project.regions = find_regions(project, sources, gpu, choice);
  if (task.description.empty())
    task.description = "Make this program faster, with the same results.";
  const std::string context = describe_context(sources, project.regions, survey.build_log,
                                               gpu ? gpu->kernels : std::vector<KernelRun>());
  // Read back as any task is, which also refuses regions that overlap or lead out of the root.
  const std::string root = project.root;
  task = parse_task_toml(project_toml(task), "the task");
  task.files[kContextFile] = context;
  complete_project(task, root);
}

Draft project_draft(Task task, const fs::path& folder) {
  const std::string regions = *task.kernel_file("kernel");
  task.project->root = fs::relative(task.project->root, fs::weakly_canonical(fs::absolute(folder)));
  return {{{"task.toml", project_toml(task)},
           {kContextFile, task.files.at(kContextFile)},
           {"regions" + task.kernel_extension(), regions}}};
}

}  // namespace hone
