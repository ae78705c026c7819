#pragma once

// What an export is made from: a task, its best kernel in each precision, and the evidence.

#include "task/task.h"
#include "util/files.h"

namespace hone {

struct BestKernel {
  ElementType precision;
  std::string source;  // without the top that lets it stand alone
  std::vector<std::string> flags;
  std::vector<std::string> link_flags;
};

struct Exportable {
  Task task;
  std::string name;
  std::vector<BestKernel> kernels = {};  // in the order of the task's precisions
  std::string evidence = {};             // sentences, one a line
  std::string architecture = {};         // as in "90a"; empty if unknown, and on the CPU
  bool is_cpp17 = false;                 // built by a toolkit that has no C++20
  std::optional<bool> uses_stream = {};  // empty if nobody tried

  bool is_cuda() const { return task.target == Target::cuda; }
};

// The text of each file, by its path below the export's folder.
using ExportedFiles = std::map<std::string, std::string>;

// Of a run, in the precisions that it searched, or of a task's folder.
Task task_in(const fs::path& folder);

// Refuses a folder with no kernel worth taking. An empty `name` stands for the task's, and an
// empty `kernel` for the folder's best.
Exportable read_exportable(const fs::path& folder, Task task, const std::string& name,
                           const fs::path& kernel = {});

}  // namespace hone
