#include "report/result.h"

#include <fmt/format.h>

#include <span>

#include "report/scalars.h"
#include "report/table.h"
#include "task/case.h"
#include "util/json.h"
#include "util/text.h"

namespace hone {
namespace {

OrderedJson case_json(const Task& task, const CaseResult& result) {
  const auto& tf32 = result.vendor_tf32;
  return {{"scalars", scalars_json(task, result.at)},
          {"precision", precision_json(task, result.precision)},
          {"us", result.us},
          {"start_us", result.start_us},
          {"vendor_us", result.vendor_us},
          {"vendor_tf32",
           tf32 ? OrderedJson{{"us", tf32->us}, {"rel_error", tf32->rel_error}} : OrderedJson()},
          {"floor_us", result.floor_us},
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

std::string time_cell(std::optional<double> microseconds) {
  return microseconds ? fmt::format("{:.{}f}", *microseconds, *microseconds < 10 ? 2 : 1) : "-";
}

std::string ratio_cell(std::optional<double> peer_us, std::optional<double> us) {
  return peer_us && us ? fmt::format("{:.2f}x", *peer_us / *us) : "-";
}

std::string error_cell(std::optional<double> rel_error) {
  return rel_error ? fmt::format("{:.1e}", *rel_error) : "-";
}

Row case_heading() {
  return {"case",     "us",        "start us", "vendor us", "floor us",
          "vs start", "vs vendor", "of floor", "error"};
}

Row case_row(const Task& task, const CaseResult& result) {
  const std::string name =
      result.at.label.empty() ? describe_scalars(task, result.at) : result.at.label;
  return {task.project ? name : fmt::format("{} {}", name, kTypeNames[result.precision]),
          time_cell(result.us),
          time_cell(result.start_us),
          time_cell(result.vendor_us),
          time_cell(result.floor_us),
          ratio_cell(result.start_us, result.us),
          ratio_cell(result.vendor_us, result.us),
          result.floor_us && result.us ? fmt::format("{:.0f}%", 100 * *result.floor_us / *result.us)
                                       : "-",
          error_cell(result.rel_error)};
}

void append_tf32_cells(Row& row, const CaseResult& result) {
  const auto& tf32 = result.vendor_tf32;
  const auto us = tf32 ? std::optional(tf32->us) : std::nullopt;
  row.insert(row.end(), {time_cell(us), ratio_cell(us, result.us),
                         error_cell(tf32 ? std::optional(tf32->rel_error) : std::nullopt)});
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

std::string footnotes(const Evaluation& evaluation, std::string_view prefix) {
  std::string text;
  for (const std::string& note : evaluation.notes) text += fmt::format("{}{}\n", prefix, note);
  return text;
}

std::string method(const Evaluation& evaluation) {
  return fmt::format("timed by {} on {}\n", evaluation.timer, evaluation.device);
}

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

}  // namespace

std::string result_json(const Task& task, const Evaluation& evaluation, const std::string& extra) {
  OrderedJson json = evaluation_json(task, evaluation);
  json.update(OrderedJson::parse(extra));
  return to_line(json);
}

std::string result_text(const Task& task, const Evaluation& evaluation) {
  std::string text = fmt::format("{}: {}\n", evaluation.kernel, headline(evaluation));
  if (evaluation.status == Status::pass) {
    std::vector<Row> rows = {case_heading()};
    for (const CaseResult& result : evaluation.cases) rows.push_back(case_row(task, result));
    text +=
        format_table(rows, "  ") + "  " + method(evaluation) + footnotes(evaluation, "  note: ");
    // Without a confirmation, what was checked is the same for every kernel.
    for (const std::string& phrase : evaluation.coverage.checked) {
      if (evaluation.confirmation) text += fmt::format("  checked: {}\n", phrase);
    }
    for (const std::string& phrase : evaluation.coverage.not_checked)
      text += fmt::format("  not checked: {}\n", phrase);
  }
  return printable(text);
}

std::string bench_json(const Benched& result) {
  OrderedJson others = OrderedJson::array();
  for (const Evaluation& other : std::span(result.kernels).subspan(1))
    others.push_back(evaluation_json(result.task, other));
  OrderedJson json = evaluation_json(result.task, result.kernels.front());
  json["also_bench"] = others;
  return to_line(json);
}

std::string bench_table(const std::vector<Benched>& results) {
  const bool with_tf32 = std::any_of(results.begin(), results.end(), [](const Benched& result) {
    return result.task.kernel_file("vendor.tf32") != nullptr;
  });
  std::vector<Row> rows = {case_heading()};
  if (with_tf32) rows[0].insert(rows[0].end(), {"TF32 us", "vs TF32", "TF32 error"});
  std::string methods;
  std::string notes;
  for (const auto& [task, kernels] : results) {
    for (const Evaluation& evaluation : kernels) {
      const bool is_best = &evaluation == &kernels.front();
      const std::string name = is_best ? task.name : task.name + "/" + evaluation.kernel;
      for (const CaseResult& result : evaluation.cases) {
        Row& row = rows.emplace_back(case_row(task, result));
        row.front().insert(0, name + " ");
        if (with_tf32) append_tf32_cells(row, result);
      }
      if (!contains(methods, method(evaluation))) methods += method(evaluation);
      if (evaluation.status != Status::pass)
        notes += fmt::format("{}: {}: {}\n", task.name, evaluation.kernel, headline(evaluation));
    }
    notes += footnotes(kernels.front(), task.name + ": ");
  }
  return printable(format_table(rows) + methods + notes);
}

}  // namespace hone
