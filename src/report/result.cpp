#include "report/result.h"

#include <fmt/format.h>

#include "report/case_table.h"
#include "report/scalars.h"
#include "task/case.h"
#include "util/text.h"

namespace hone {
namespace {

std::optional<double> work_of(const Task& task, const CaseResult& result) {
  if (task.project) return std::nullopt;
  return flop_count(task, result.at).value_or(compulsory_bytes(task, result.at, result.precision));
}

OrderedJson case_json(const Task& task, const CaseResult& result) {
  const auto& tf32 = result.vendor_tf32;
  return {{"name", result.at.label.empty() ? describe_scalars(task, result.at) : result.at.label},
          {"scalars", scalars_json(task, result.at)},
          {"precision", precision_json(task, result.precision)},
          {"us", result.us},
          {"start_us", result.start_us},
          {"vendor_us", result.vendor_us},
          {"vendor_tf32",
           tf32 ? OrderedJson{{"us", tf32->us}, {"rel_error", tf32->rel_error}} : OrderedJson()},
          {"floor_us", result.floor_us},
          {"work", work_of(task, result)},
          {"rel_error", result.rel_error},
          {"label", result.at.label.empty() ? OrderedJson() : OrderedJson(result.at.label)},
          {"inputs", task.project ? OrderedJson() : OrderedJson(result.at.input_kind)}};
}

OrderedJson confirmation_json(const std::optional<Confirmation>& confirmation) {
  if (!confirmation) return nullptr;
  return {{"speedup", confirmation->speedup},
          {"low", confirmation->low},
          {"high", confirmation->high},
          {"start_spread", confirmation->start_spread},
          {"blocks", kConfirmationBlocks}};
}

std::string headline(const Evaluation& evaluation) {
  if (evaluation.status != Status::pass) {
    return fmt::format("{}: {}", kStatusNames[evaluation.status], evaluation.reason);
  }
  if (const auto& confirmed = evaluation.confirmation) {
    return fmt::format("pass, {} the start: {:.2f}x (95% interval {:.2f} to {:.2f})",
                       confirmed->faster() ? "confirmed faster than" : "not confirmed faster than",
                       confirmed->speedup, confirmed->low, confirmed->high);
  }
  return "pass";
}

}  // namespace

OrderedJson evaluation_json(const Task& task, const Evaluation& evaluation) {
  OrderedJson cases = OrderedJson::array();
  for (const CaseResult& result : evaluation.cases) cases.push_back(case_json(task, result));
  return {{"task", task.name},
          {"kernel", evaluation.kernel},
          {"verdict", kStatusNames[evaluation.status]},
          {"reason", evaluation.reason},
          {"speedup", evaluation.speedup()},
          {"faster", evaluation.faster()},
          {"cases", cases},
          {"confirmation", confirmation_json(evaluation.confirmation)},
          {"uses_stream", evaluation.uses_stream},
          {"device", evaluation.device},
          {"timer", evaluation.timer},
          {"notes", evaluation.notes},
          {"checked", evaluation.coverage.checked},
          {"not_checked", evaluation.coverage.not_checked}};
}

std::string result_json(const Task& task, const Evaluation& evaluation, const std::string& extra) {
  OrderedJson json = evaluation_json(task, evaluation);
  json.update(OrderedJson::parse(extra));
  return to_line(json);
}

std::string result_text(const Task& task, const Evaluation& evaluation) {
  std::string text = fmt::format("{}: {}\n", evaluation.kernel, headline(evaluation));
  if (evaluation.status == Status::pass) {
    std::vector<Row> rows = {case_heading()};
    for (const CaseResult& result : evaluation.cases)
      rows.push_back(case_row(case_json(task, result)));
    text += fmt::format("{}  timed by {} on {}\n", format_table(rows, "  "), evaluation.timer,
                        evaluation.device);
    for (const std::string& note : evaluation.notes) text += fmt::format("  note: {}\n", note);
    // Without a confirmation, what was checked is the same for every kernel.
    for (const std::string& phrase : evaluation.coverage.checked) {
      if (evaluation.confirmation) text += fmt::format("  checked: {}\n", phrase);
    }
    for (const std::string& phrase : evaluation.coverage.not_checked)
      text += fmt::format("  not checked: {}\n", phrase);
  }
  return printable(text);
}

}  // namespace hone
