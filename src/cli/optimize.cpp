#include "cli/optimize.h"

#include <fmt/format.h>

#include <iostream>

#include "cli/suite.h"
#include "compile/knobs.h"
#include "compile/standalone.h"
#include "executor/judging.h"
#include "model/inbox.h"
#include "project/baseline.h"
#include "project/diff.h"
#include "project/run_files.h"
#include "report/result.h"
#include "report/run_page.h"
#include "report/run_result.h"
#include "search/evolve_blocks.h"
#include "search/search.h"
#include "task/bundled.h"
#include "task/source_file.h"
#include "task/task_folder.h"
#include "util/text.h"

namespace hone {
namespace {

// "no" in a run that was started without its device.
constexpr const char* kVettedKey = "vetted";
constexpr const char* kPlacementKey = "placement";

int announce_waiting(const RunStore& store, const std::vector<ModelCall>& awaited,
                     Progress& progress) {
  const Inbox inbox(store.folder());
  std::string text =
      "waiting for replies. Answer each prompt in the file beside it, yourself or with `hone "
      "answer`:\n";
  for (const ModelCall& call : awaited) {
    text += fmt::format("  {} -> {}\n", inbox.prompt_path(call.id).string(),
                        inbox.reply_path(call.id).filename().string());
  }
  progress.warn(text + "Then: hone optimize --resume " + store.folder().string());
  return kWaiting;
}

int drive(Run& run, const Providers& providers, bool json) try {
  const std::string gaps = describe_gaps(run.evaluator().machine().protections);
  if (!gaps.empty()) run.progress().warn(gaps);
  if (!search(run, providers)) {
    return announce_waiting(
        run.store(),
        exchange_with_inbox(run.store(), run.settings(), run.evaluator().task().target),
        run.progress());
  }
  const RunResult result = conclude(run);
  write_run_page(run);
  run.progress().clear();
  std::cout << (json ? result.json + "\n" : result.text);
  return result.source.empty() ? kRejected : kDone;
} catch (const MachineError& error) {
  throw MachineError(fmt::format("{}\nThe run is saved. To go on: hone optimize --resume {}",
                                 error.what(), run.store().folder().string()));
}

// A name that is no file here may be one in the task's folder, as best.cu is.
fs::path locate_start(const OptimizeOptions& options) {
  const fs::path in_task = local_or_bundled(options.task) / options.from;
  return !fs::exists(options.from) && fs::exists(in_task) ? in_task : fs::path(options.from);
}

std::optional<Candidate> read_start(const OptimizeOptions& options, const RunSettings& settings,
                                    const Task& task) {
  const auto source =
      options.from.empty() ? starting_kernel(task) : read_source(locate_start(options));
  const bool is_kernel = !options.from.empty() || task.kernel_file("kernel") != nullptr;
  if (!is_kernel && settings.model.name.empty()) {
    throw UsageError(
        fmt::format("{} has no kernel{} to tune: name a --model to write one, or pass --from FILE",
                    task.name, task.kernel_extension()));
  }
  if (!source) return std::nullopt;
  const auto readable = KnobSpace::parse(*source).and_then(
      [&](const KnobSpace& /*knobs*/) { return check_markers(*source); });
  if (!readable) {
    throw UsageError(fmt::format(
        "{}, {}", options.from.empty() ? "kernel" + task.kernel_extension() : options.from,
        readable.error()));
  }
  return Candidate{.origin = is_kernel ? Origin::start : Origin::reference,
                   .source = without_standalone_header(*source)};
}

void refuse_used_folder(const fs::path& folder, const Task& task) {
  if (RunStore::exists_in(folder)) {
    throw UsageError(
        fmt::format("{0} holds a run already: go on with `hone optimize --resume {0}`, or "
                    "choose another --out",
                    folder.string()));
  }
  if (fs::exists(folder) && !fs::is_directory(folder))
    throw UsageError("--out: " + folder.string() + " is not a folder");
  for (const fs::path& path : {folder / ("best" + task.kernel_extension()), folder / "result.json",
                               folder / "inbox", folder / kPatchFile, folder / kProjectCopy}) {
    if (fs::exists(path))
      throw UsageError(path.string() + " would be overwritten: choose another --out");
  }
}

// Refuses a weak task. Empty, after saying why, if the starting kernel is rejected.
std::optional<Peers> vet(Evaluator& evaluator, const std::optional<Candidate>& start,
                         const OptimizeOptions& options, Progress& progress) {
  if (!evaluator.weaknesses().empty()) {
    throw UsageError(join(evaluator.weaknesses(), "\n") + "\nNothing was searched. " +
                     (evaluator.task().project
                          ? kCureForWeakProject
                          : "Tighten the tolerance or check.cpp, or give the "
                            "inputs ranges on which the answer is finite and varies."));
  }
  Peers peers = evaluator.measure_peers(start ? std::optional(start->source) : std::nullopt);
  if (!start || start->origin != Origin::start || peers.start->passed()) return peers;
  const Task& task = evaluator.task();
  const Evaluation evaluation =
      evaluator.evaluate(options.from.empty() ? "kernel" + task.kernel_extension() : options.from,
                         *peers.start, peers);
  progress.warn(
      "the starting kernel is rejected, so nothing was searched; mend it, or narrow the task's "
      "domain");
  std::cout << (options.json ? result_json(task, evaluation) + "\n"
                             : result_text(task, evaluation));
  return std::nullopt;
}

// All that a new run rests on.
struct Outset {
  Task task;
  RunSettings settings;
  std::optional<Candidate> start;
};

Outset read_outset(const OptimizeOptions& options, Progress& progress) {
  Task task = load_task(options.task);
  RunSettings defaults;
  defaults.seed = fresh_seed();
  RunSettings settings = settle(defaults, options.choices, &task, progress);
  restrict_precision(task, settings.precision);
  // A search has no use for the task's best kernels, and so they cannot reach a prompt.
  std::erase_if(task.files, [&](const auto& file) {
    return file.first.starts_with("best.") || is_one_of(file.first, task.also_bench);
  });
  refuse_used_folder(options.out, task);
  auto start = read_start(options, settings, task);
  return {std::move(task), std::move(settings), std::move(start)};
}

// A run goes on where it was last told to.
Placement settle_placement(RunStore& store, const Placement& given) {
  const auto stored = store.get(kPlacementKey);
  Placement placement = amended(stored ? placement_from_text(*stored) : Placement(), given);
  check_placement(placement);
  if (!placement.is_in_process()) store.set(kPlacementKey, to_text(placement));
  return placement;
}

Judging open_judging(const Task& task, const RunSettings& settings, Placement placement,
                     Progress& progress) {
  for (int64_t i = 0; i < settings.model_count(); ++i) {
    const ModelSettings& model = settings.model_at(i);
    placement.secrets.push_back(model.key_variable);
    placement.secrets.insert(placement.secrets.end(), model.pass_env.begin(), model.pass_env.end());
  }
  return {task, placement, {kGpuTimerNames.parse(settings.timer).value(), settings.seed}, progress};
}

int start_run(const OptimizeOptions& options) {
  Progress progress;
  auto [task, settings, start] = read_outset(options, progress);
  const Providers providers = make_providers(settings);

  // The folder is made only once the task has proved sound, so a mended task can use it again.
  const Judging evaluator = open_judging(task, settings, options.placement, progress);
  const auto peers = vet(*evaluator, start, options, progress);
  if (!peers) return kRejected;
  keep_files_in_run(task, options.out);
  RunStore store(options.out, task.files, to_text(settings), start);
  settle_placement(store, options.placement);
  Run run(store, settings, *evaluator, progress, peers);
  return drive(run, providers, options.json);
}

// What the run's history rests on stays as it was, whatever a file says.
RunSettings settings_for_resume(const RunSettings& stored, const Choices& choices,
                                Progress& progress) {
  RunSettings settings = settle(stored, choices, nullptr, progress);
  settings.strategy = stored.strategy;
  settings.precision = stored.precision;
  settings.seed = stored.seed;
  return settings;
}

}  // namespace

void create_run(const OptimizeOptions& options) {
  Progress progress;
  auto [task, settings, start] = read_outset(options, progress);
  // A card spares a user whose GPU is behind a queue one wait: the first job has kernels to judge.
  std::optional<Prompter> prompter;
  if (!options.card.empty()) {
    if (settings.model.name != kInboxModel || settings.max_calls == 0)
      throw UsageError(
          "--card only writes prompts, so it needs --model inbox and at least one call");
    prompter.emplace(task, settings, read_card(task, options.card), Toolchain::detect(), Peers{});
  }
  keep_files_in_run(task, options.out);
  RunStore store(options.out, task.files, to_text(settings), start);
  store.set(kVettedKey, "no");
  settle_placement(store, options.placement);
  if (!prompter) return;
  const History history = store.history();
  const auto count = static_cast<size_t>(std::min(settings.width, settings.max_calls));
  add_round(store, settings, *prompter, history,
            plan_round({history, settings, count, settings.max_calls}));
}

int resume_run(const OptimizeOptions& options) {
  RunStore store(options.resume);
  Progress progress;
  const RunSettings settings =
      settings_for_resume(settings_from_text(store.settings()), options.choices, progress);
  const Providers providers = make_providers(settings);
  const Placement placement = settle_placement(store, options.placement);
  store.set_settings(to_text(settings));
  Task task = task_from_files(store.task_files());
  use_files_of_run(task, store.folder());
  restrict_precision(task, settings.precision);

  // With no new kernel, and nothing for a provider to answer, the device is not needed.
  const int64_t candidates = store.history().candidate_count();
  const auto awaited = exchange_with_inbox(store, settings, task.target);
  const bool inbox_only =
      std::count(providers.begin(), providers.end(), nullptr) == std::ssize(providers);
  if (inbox_only && !awaited.empty() && store.history().candidate_count() == candidates &&
      options.choices.empty()) {
    return announce_waiting(store, awaited, progress);
  }
  const Judging evaluator = open_judging(task, settings, placement, progress);
  std::optional<Peers> peers;
  if (store.get(kVettedKey) == "no") {
    peers = vet(*evaluator, store.history().start(), options, progress);
    if (!peers) return kRejected;
    store.set(kVettedKey, "yes");
  }
  Run run(store, settings, *evaluator, progress, peers);
  return drive(run, providers, options.json);
}

int run_optimize(const OptimizeOptions& options) {
  if (!options.resume.empty())
    return holds_suite_of_runs(options.resume) ? resume_suite(options) : resume_run(options);
  if (options.task.empty() || options.out.empty())
    throw UsageError("say `hone optimize TASK --out DIR`, or `hone optimize --resume DIR`");
  check_placement(options.placement);
  if (find_tasks(options.task).front() != options.task) return start_suite(options);
  if (!options.filter.empty())
    throw UsageError("--filter is for a folder of tasks, and this is one task");
  if (options.card.empty()) return start_run(options);
  create_run(options);
  return resume_run({.resume = options.out});
}

}  // namespace hone
