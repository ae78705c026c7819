#include <fmt/format.h>

#include <iostream>

#include "cli/commands.h"
#include "export/library.h"
#include "export/patch.h"
#include "export/submission.h"
#include "export/torch_package.h"
#include "task/bundled.h"
#include "util/text.h"

namespace hone {
namespace {

// Writes nothing if one file is in the way.
void write_all(const fs::path& folder, const ExportedFiles& files) {
  for (const auto& [name, text] : files) {
    const fs::path path = folder / name;
    for (fs::path above = path.parent_path(); above.has_relative_path();
         above = above.parent_path()) {
      if (fs::exists(above) && !fs::is_directory(above))
        throw UsageError(above.string() + " is not a folder: choose another --out");
    }
    if (fs::exists(fs::symlink_status(path)))
      throw UsageError(path.string() + " would be overwritten: remove it, or choose another --out");
  }
  for (const auto& [name, text] : files) write_file(fs::absolute(folder / name), text);
}

// A bundled task's own folder is not the user's, and a new one of its name would hide the task.
fs::path default_folder(const fs::path& source) {
  return local_or_bundled(source) == source ? source / "export" : "export";
}

// Returns what to do with it.
std::string write_export(const ExportOptions& options, Exportable& what) {
  fs::path out = options.out;
  if (out.empty()) {
    out = default_folder(options.folder) / fmt::format("{}-{}", what.name, options.format);
    if (options.format == "gpumode") out /= "";
  }
  if (options.format == "cuda") {
    write_all(out, library_files(what));
    return fmt::format("Written to {0}. In CMake: include({1}), and link hone::{2}\n", out.string(),
                       (out / (what.name + ".cmake")).string(), what.name);
  }
  if (options.format == "torch") {
    if (what.is_cuda() && !what.uses_stream)
      what.evidence += "Not checked: that all its work goes to the stream that it is given.\n";
    write_all(out, torch_package(what));
    return fmt::format(
        "Written to {0}. Install it with `pip install --no-build-isolation {1}`, and then "
        "`from {2} import {2}`\n",
        out.string(), fs::absolute(out).string(), what.name);
  }
  if (!out.has_filename() || fs::is_directory(out)) out /= "submission.py";
  write_all(out.parent_path(), {{out.filename(), submission(what)}});
  return fmt::format("Written to {}. It builds for the card that loads it\n", out.string());
}

int export_patch(const ExportOptions& options, const Task& task) {
  fs::path out = options.out.empty() ? default_folder(options.folder) / "" : fs::path(options.out);
  if (!out.has_filename() || fs::is_directory(out))
    out /= (options.name.empty() ? "best" : options.name) + ".patch";
  Progress progress;
  const CheckedPatch patch = checked_patch(options.folder, task, progress);
  write_all(out.parent_path(), {{out.filename(), patch.text}});
  progress.clear();
  const std::string& folder = task.project->folder;
  std::cout << printable(
      fmt::format("{}Written to {}. In {}: git apply {}\n", patch.evidence, out.string(),
                  folder == "." ? "the project's folder" : "the folder that holds " + folder,
                  fs::absolute(out).string()));
  return kDone;
}

}  // namespace

int run_export(const ExportOptions& options) {
  Task task = task_in(options.folder);
  if (task.project && options.format != "patch") {
    throw UsageError(
        fmt::format("--as {} is for one kernel; a whole program goes --as patch", options.format));
  }
  if (task.project && !options.kernel.empty())
    throw UsageError("--kernel is for one kernel; a whole program's patch is that of its run");
  if (task.project) return export_patch(options, task);
  if (options.format == "patch") {
    throw UsageError(
        "--as patch is for whole programs; one kernel goes --as cuda, torch or gpumode");
  }
  Exportable what = read_exportable(options.folder, std::move(task), options.name, options.kernel);
  const std::string next = write_export(options, what);
  std::cout << printable(what.evidence + next);
  return kDone;
}

}  // namespace hone
