#include "report/run_result.h"

#include <fmt/format.h>

#include "compile/standalone.h"
#include "project/diff.h"
#include "report/result.h"
#include "search/finish.h"
#include "search/spending.h"
#include "search/stopping.h"
#include "util/json.h"

namespace hone {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(RunResult, json, text, source)

namespace {

std::string search_json(Run& run, const History& history, const Winner& winner) {
  const Usage spent = run.store().usage();
  const auto dollars = dollars_spent(run.store(), run.settings());
  const OrderedJson search = {
      {"strategy", run.settings().strategy},
      {"model",
       run.settings().model.name.empty() ? std::nullopt : std::optional(run.settings().model.name)},
      {"seed", run.settings().seed},
      {"calls", spent.calls},
      {"input_tokens", spent.input_tokens},
      {"output_tokens", spent.output_tokens},
      {"usd", dollars},
      {"minutes", run.minutes_used()},
      {"candidates", history.candidate_count()},
      {"passed", history.passed_count()},
      {"settings_tried", run.store().trial_count()},
      {"lineage",
       winner.candidate ? history.lineage(winner.candidate->id) : std::vector<int64_t>()},
      {"stopped", run.store().get(kStoppedKey)}};
  return to_line(OrderedJson{{"search", search}});
}

RunResult make_result(Run& run, const std::string& kernel_name) {
  const Task& task = run.evaluator().task();
  const Winner winner = finish(run, kernel_name);
  const History history = run.history();
  const Usage spent = run.store().usage();
  const auto dollars = dollars_spent(run.store(), run.settings());
  const std::string effort = fmt::format(
      "  {} model calls{}, {} of {} candidates passed, {} knob settings tried\n", spent.calls,
      spent.calls > 0 && dollars ? fmt::format(" (${:.2f})", *dollars) : "", history.passed_count(),
      history.candidate_count(), run.store().trial_count());
  std::string source = winner.candidate ? winner.candidate->source : "";
  if (winner.candidate && !task.project)
    source = standalone_source(task, source, run.evaluator().machine().builder());
  return {result_json(task, winner.evaluation, search_json(run, history, winner)),
          result_text(task, winner.evaluation) + effort, source};
}

}  // namespace

std::string result_key(const std::string& device, int64_t calls, int64_t candidates) {
  return fmt::format("result on {} after {} calls and {} candidates", device, calls, candidates);
}

RunResult conclude(Run& run) {
  const Task& task = run.evaluator().task();
  const std::string kernel_name = "best" + task.kernel_extension();
  const auto state_key = [&] {
    return result_key(run.device(), run.store().usage().calls, run.history().candidate_count());
  };
  RunResult result;
  if (const auto stored = run.store().get(state_key())) {
    Json::parse(*stored).get_to(result);
  } else {
    result = make_result(run, task.project ? kPatchFile : kernel_name);
    run.store().set(state_key(), to_line(Json(result)));
  }
  const fs::path& folder = run.store().folder();
  if (!result.source.empty()) write_file(folder / kernel_name, result.source);
  if (!result.source.empty() && task.project)
    write_file(folder / kPatchFile, patch_for(task, result.source).value());
  write_file(folder / "result.json", result.json + "\n");
  result.text += fmt::format("  written to {}\n", folder.string());
  return result;
}

}  // namespace hone
