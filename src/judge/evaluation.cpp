#include "judge/evaluation.h"

#include <fmt/format.h>

#include "judge/ceilings.h"
#include "judge/eager.h"
#include "judge/sanitizers.h"
#include "util/stages.h"
#include "util/text.h"

namespace hone {
namespace {

std::optional<double> time_of(const std::optional<Verdict>& verdict, size_t index) {
  return verdict && verdict->passed() ? std::optional(verdict->measurements[index].us)
                                      : std::nullopt;
}

}  // namespace

Peers measure_peers(Judge& judge, const std::optional<std::string>& start, Progress& progress) {
  const Task& task = judge.task();
  const std::string* vendor = task.kernel_file("vendor");
  const Submission start_entry = start ? judge.submit(*start) : Submission{};
  const Submission vendor_entry =
      vendor != nullptr ? judge.submit(*vendor, Author::vendor) : Submission{};
  judge.exam();
  Peers peers;
  if (start) {
    progress.step(task.name + ": judging the start");
    peers.start = judge.judge(start_entry);
    judge.set_start(*peers.start);
  }
  if (vendor != nullptr) {
    progress.step(task.name + ": timing the vendor library");
    peers.vendor = judge.judge(vendor_entry, Depth::timing);
  } else if (is_timed_against_eager(task)) {
    progress.step(task.name + ": timing eager PyTorch");
    peers.vendor = time_eager_pytorch(judge.exam());
  }
  if (peers.vendor && !peers.vendor->passed())
    progress.warn(task.name + ": the vendor call failed: " + first_line(peers.vendor->reason));
  const Stage stage("measuring ceilings");
  peers.floors_us = Ceilings(judge.machine(), progress).floors_us(task);
  return peers;
}

std::vector<CaseResult> case_results(const Task& task, const Verdict& verdict, const Peers& peers) {
  std::vector<CaseResult> results;
  for (const ElementType precision : task.precisions) {
    for (const Case& at : task.timed) {
      const size_t i = results.size();
      results.push_back({at, precision, time_of(verdict, i), time_of(peers.start, i),
                         time_of(peers.vendor, i),
                         i < peers.floors_us.size() ? peers.floors_us[i] : std::nullopt});
      if (verdict.passed()) results.back().rel_error = verdict.measurements[i].rel_error;
    }
  }
  return results;
}

std::optional<double> Evaluation::speedup() const {
  std::vector<double> ratios;
  for (const CaseResult& result : cases) {
    if (!result.us || !result.start_us) return std::nullopt;
    ratios.push_back(*result.start_us / *result.us);
  }
  return ratios.empty() ? std::nullopt : std::optional(geometric_mean(ratios));
}

Evaluation evaluate(Judge& judge, std::string kernel, const Verdict& verdict, const Peers& peers,
                    const std::optional<Coverage>& sanitized) {
  const Task& task = judge.task();
  const DeviceFacts& facts = judge.machine().facts();
  Evaluation evaluation;
  evaluation.kernel = std::move(kernel);
  evaluation.status = verdict.status;
  evaluation.reason = verdict.reason;
  evaluation.cases = case_results(task, verdict, peers);
  evaluation.device = facts.name;
  evaluation.timer = task.host_in_loop ? "wall clock" : facts.timer;
  if (verdict.passed()) {
    evaluation.coverage = coverage_of(judge);
    evaluation.coverage.add(
        sanitized.value_or(unsanitized(task.target, "sanitizers run only with a confirmation")));
  }
  evaluation.notes = judge.weaknesses();
  for (const std::string& note : judge.exam().notes()) evaluation.notes.push_back(note);
  const std::string gaps = describe_gaps(judge.machine().builder().protections());
  if (!gaps.empty()) evaluation.notes.push_back(gaps);
  if (task.host_in_loop) {
    evaluation.notes.emplace_back(
        "the task keeps the host in the loop, so kernels are not captured in a graph");
  }
  if (task.allow_prepare)
    evaluation.notes.emplace_back("the task allows `prepare`, which is not timed");
  if (is_timed_against_eager(task) && peers.vendor && peers.vendor->passed()) {
    evaluation.notes.push_back("the vendor is eager PyTorch with TF32 off, timed by " +
                               peers.vendor->resources);
  }
  for (const auto& [name, peer] :
       {std::pair("start", &peers.start), std::pair("vendor call", &peers.vendor)}) {
    if (!*peer || (*peer)->passed()) continue;
    evaluation.notes.push_back(fmt::format("the {} has no time, because its verdict is {}: {}",
                                           name, kStatusNames[(*peer)->status], (*peer)->reason));
  }
  return evaluation;
}

}  // namespace hone
