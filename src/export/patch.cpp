#include "export/patch.h"

#include <fmt/format.h>

#include "project/diff.h"
#include "project/project_judge.h"
#include "project/run_files.h"
#include "project/tree.h"
#include "store/run_store.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr double kGitSeconds = 60;

void apply_patch(const std::string& patch, const fs::path& tree) {
  const auto git = find_program("git");
  if (!git) throw MachineError("git is not installed, and hone checks the patch with `git apply`");
  const TemporaryFolder files;
  write_file(files.path() / kPatchFile, patch);
  // A repository above the copy would move the patch's paths.
  const Finished applied = run_command({{*git, "apply", files.path() / kPatchFile},
                                        tree,
                                        {"GIT_CEILING_DIRECTORIES=" + tree.parent_path().string()}},
                                       kGitSeconds);
  if (!applied.succeeded()) throw MachineError("the patch does not apply: " + applied.output);
}

}  // namespace

CheckedPatch checked_patch(const fs::path& folder, Task task, Progress& progress) {
  if (RunStore::exists_in(folder)) use_files_of_run(task, folder);
  const fs::path best = folder / ("best" + task.kernel_extension());
  if (!fs::exists(best)) {
    throw UsageError(
        fmt::format("{} is missing: finish the search, as with `hone optimize --resume {}`",
                    best.string(), folder.string()));
  }
  const auto patch = patch_for(task, read_text_or_throw(best));
  if (!patch) throw UsageError(best.string() + ": " + patch.error());
  if (patch->empty())
    throw UsageError("there is no patch: nothing was faster than the program as it stands");

  const TemporaryFolder fresh;
  Project patched = *task.project;
  patched.root = fresh.path();
  copy_project(*task.project, patched.root);
  apply_patch(*patch, patched.root);

  Machine machine(task.target);
  ProjectJudge judge(task, machine, progress);
  progress.step("building a fresh copy with the patch");
  Workshop workshop(patched, machine);
  Outcome<void> checked =
      workshop.build({}, Workshop::Rebuild::everything).map([](const auto& /*log*/) {});
  for (size_t run = 0; checked && run < patched.runs.size(); ++run)
    checked = judge.run_once(workshop.tree(), run, injection_for(task.target))
                  .map([](const auto& /*marked*/) {});
  if (!checked)
    throw UsageError("in a fresh copy the patch is rejected, so it was not written: " +
                     checked.error().reason);
  return {
      *patch,
      fmt::format("Applied to a fresh copy and built from clean, it gives the original's results. "
                  "It is checked on these inputs only: `{}`.\n",
                  join(patched.runs, "`, `"))};
}

}  // namespace hone
