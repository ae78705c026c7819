#include "project/run_files.h"

#include "project/tree.h"
#include "task/data_files.h"
#include "task/project_format.h"

namespace hone {

void keep_files_in_run(const Task& task, const fs::path& run_folder) {
  copy_data_files(task, run_folder);
  if (task.project) copy_project(*task.project, run_folder / kProjectCopy);
}

void use_files_of_run(Task& task, const fs::path& run_folder) {
  use_copied_data_files(task, run_folder);
  if (!task.project) return;
  if (!fs::is_directory(run_folder / kProjectCopy))
    throw UsageError((run_folder / kProjectCopy).string() +
                     " is missing: move the run's folder whole");
  complete_project(task, run_folder / kProjectCopy);
}

}  // namespace hone
