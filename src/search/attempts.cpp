#include "search/attempts.h"

#include <fmt/format.h>

#include "util/text.h"

namespace hone {
namespace {

constexpr int64_t kLatestShown = 14;
constexpr int64_t kFastestShown = 4;
constexpr size_t kReasonBytes = 240;

std::string describe_effect(const History& history, const Candidate& candidate) {
  const Verdict& verdict = *candidate.verdict;
  if (!verdict.passed()) {
    return fmt::format("{}: {}", kStatusNames[verdict.status], gist_of(verdict));
  }
  std::vector<std::string> times;
  times.reserve(verdict.measurements.size());
  for (const Measurement& measurement : verdict.measurements)
    times.push_back(format_microseconds(measurement.us));
  if (candidate.parent) {
    if (const Candidate parent = history.candidate(*candidate.parent); parent.passed()) {
      times.push_back(fmt::format("{:.2f} times as fast as #{}",
                                  parent.verdict->score_us() / verdict.score_us(), parent.id));
    }
  }
  return join(times, ", ");
}

}  // namespace

std::string gist_of(const Verdict& rejection) {
  // A compiler's first line may only say where it is.
  const size_t error =
      rejection.status == Status::build_error ? rejection.reason.find("error") : std::string::npos;
  return shorten(first_line(rejection.reason.substr(error == std::string::npos ? 0 : error)),
                 kReasonBytes);
}

std::string describe_attempts(const History& history) {
  std::map<int64_t, std::string> by_id;
  for (const auto& group : {history.leaders(kFastestShown), history.last_judged(kLatestShown)}) {
    for (const Candidate& candidate : group) {
      by_id[candidate.id] = fmt::format(
          "- #{}{}: {} -> {}", candidate.id,
          candidate.parent ? fmt::format(" (from #{})", *candidate.parent) : "",
          candidate.is_start() ? "the start" : candidate.idea, describe_effect(history, candidate));
    }
  }
  std::vector<std::string> lines;
  lines.reserve(by_id.size());
  for (auto& [id, line] : by_id) lines.push_back(std::move(line));
  for (const ModelCall& call : history.calls_of_round(history.last_round())) {
    if (!call.problem.empty()) lines.push_back("- An attempt was lost, because " + call.problem);
  }
  return lines.empty() ? "Nothing yet." : join(lines, "\n");
}

}  // namespace hone
