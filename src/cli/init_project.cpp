#include <fmt/format.h>

#include <iostream>

#include "cli/commands.h"
#include "init/draft_folder.h"
#include "init/project_draft.h"
#include "init/project_reach.h"
#include "project/confirmation.h"
#include "project/emptied.h"
#include "project/tree.h"
#include "report/table.h"
#include "task/outline.h"
#include "task/project_format.h"
#include "task/regions.h"
#include "util/pattern.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr size_t kKernelsListed = 12;

Task task_of(const InitOptions& options) {
  if (!options.from.empty()) throw UsageError("give --project or --from, not both");
  if (options.project.build.empty() || options.project.runs.empty()) {
    throw UsageError(
        R"(--project needs the commands that build and run it, as in --build make --run "./app in.dat")");
  }
  Task task;
  task.name = name_of_task_in(options.folder);
  task.description = options.describe;
  Project& project = task.project.emplace(options.project);
  project.pass_env = options.model.pass_env;
  for (const auto* patterns : {&project.expected, &project.masked}) {
    for (const std::string& text : *patterns) {
      if (const auto pattern = Pattern::parse(text); !pattern) throw UsageError(pattern.error());
    }
  }
  find_reach(project, options.project_path, options.also);
  task.target =
      options.target.empty() ? guess_target(project) : *kTargetNames.parse(options.target);
  return task;
}

std::string describe_run(const Task& task, const Trace& trace) {
  std::string text =
      fmt::format("`{}` takes {:.3g} s", task.project->runs.front(), trace.wall_us / 1e6);
  if (!trace.gpu) return text + ".\n";
  std::vector<Row> rows = {{"kernel", "launches", "ms", "of GPU time"}};
  for (const KernelRun& kernel : trace.gpu->kernels) {
    if (rows.size() > kKernelsListed) break;
    rows.push_back({kernel.name.empty() ? "(copies and memsets)" : kernel.name,
                    std::to_string(kernel.launches), fmt::format("{:.3f}", kernel.us / 1000),
                    fmt::format("{:.1f}%", 100 * kernel.us / trace.gpu->busy_us())});
  }
  return text +
         fmt::format(", of which {:.3g} s lie between its first GPU operation and its last.\n",
                     trace.gpu->span_us / 1e6) +
         format_table(rows, "  ");
}

// Amdahl's law.
std::string describe_best_gain(const Task& task, const Trace& trace) {
  if (!trace.gpu) return "";
  std::set<std::string> defined;
  for (const Declaration& found : outline(*task.kernel_file("kernel"))) {
    if (found.kind == Declaration::Kind::function) defined.insert(found.names[0]);
  }
  double own_us = 0;
  for (const KernelRun& kernel : trace.gpu->kernels)
    own_us += defined.contains(plain_name(kernel.name)) ? kernel.us : 0;
  const auto gain = [&](double us) {
    return trace.wall_us / std::max(trace.wall_us - us, trace.wall_us / 1000);
  };
  return fmt::format(
      "The best possible gain for the whole program is {:.2f}x, if all its GPU work took no "
      "time{}.\n",
      gain(trace.gpu->span_us),
      own_us > 0 ? fmt::format("; {:.2f}x, if only these regions' kernels took none", gain(own_us))
                 : "");
}

// The second of two, since the first may rebuild more than a candidate would.
std::string describe_cost(ProjectJudge& judge) {
  double seconds = 0;
  for (const char* comment : {"/* One. */\n", "/* Two. */\n"}) {
    const Project& project = *judge.task().project;
    std::vector<std::string> texts = read_regions(project);
    for (size_t i = 0; i < texts.size(); ++i)
      texts[i].append(is_fortran_file(project.regions[i].file) ? "!" : "").append(comment);
    const Stopwatch watch;
    judge.judge_each(
        {join_regions(project.regions, texts)}, Depth::full, [](size_t, const Verdict& verdict) {
          if (verdict.passed()) return;
          throw UsageError("the program does not repeat its own results, " + verdict.reason +
                           "\nLeave out what varies with --mask PATTERN.");
        });
    seconds = watch.seconds();
  }
  return fmt::format("One candidate costs about {:.1f} s, to build and to run three times.\n",
                     seconds);
}

std::string describe_checks(const Task& task, const Study& study) {
  const Project& project = *task.project;
  std::string text = "Compared with the original:\n";
  for (size_t run = 0; run < project.runs.size(); ++run) {
    text += fmt::format("  `{}`{}: {}\n", project.runs[run],
                        run < project.searched_runs() ? "" : ", for the confirmation only",
                        study.baselines[run].expectation.describe_compared());
  }
  const std::vector<std::string> masks = masks_of(study, project.runs.size());
  if (!masks.empty()) text += "Masked:\n  " + join(masks, "\n  ") + "\n";
  for (const std::string& note : study.notes) text += "Note: " + note + ".\n";
  return text;
}

void say(const std::string& text, Progress& progress) {
  progress.clear();
  std::cout << printable(text) << std::flush;
}

}  // namespace

int run_init_project(const InitOptions& options) {
  refuse_used_folder(options.folder);
  Task task = task_of(options);
  Progress progress;
  Machine machine(task.target);
  const Survey survey = survey_project(task, machine, progress);
  say(describe_run(task, survey.trace), progress);

  choose_regions(task, survey, {options.functions, options.regions});
  std::string regions = "What may change:\n";
  for (const Region& region : task.project->regions) regions += "  " + to_text(region) + "\n";
  say(regions + describe_best_gain(task, survey.trace), progress);

  ProjectJudge judge(task, machine, progress);
  say(describe_checks(task, judge.study()), progress);
  if (!judge.study().weaknesses.empty())
    throw UsageError(join(judge.study().weaknesses, "\n") + "\nNo task was written. " +
                     kCureForWeakProject);
  progress.step("timing one candidate");
  say(describe_cost(judge), progress);

  write_draft(options.folder, project_draft(task, options.folder));
  finish_draft(options.folder);
  say(fmt::format("Written to {0}. Next: hone optimize {0} --out RUN --model MODEL\n",
                  options.folder),
      progress);
  return kDone;
}

}  // namespace hone
