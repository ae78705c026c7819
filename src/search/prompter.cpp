#include "search/prompter.h"

#include <fmt/format.h>

#include "search/briefing.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr int64_t kAttemptsShown = 16;
constexpr size_t kReasonBytes = 240;

std::string describe_attempt(const Candidate& candidate) {
  const Verdict& verdict = *candidate.verdict;
  std::vector<std::string> times;
  for (const Measurement& measurement : verdict.measurements)
    times.push_back(format_microseconds(measurement.us));
  const std::string outcome = verdict.passed()
                                  ? join(times, ", ")
                                  : fmt::format("{}: {}", kStatusNames[verdict.status],
                                                shorten(first_line(verdict.reason), kReasonBytes));
  return fmt::format("- #{}{}: {} -> {}", candidate.id,
                     candidate.parent ? fmt::format(" (from #{})", *candidate.parent) : "",
                     candidate.is_start() ? "the start" : candidate.idea, outcome);
}

std::string describe_attempts(const History& history) {
  std::vector<std::string> lines;
  for (const Candidate& candidate : history.last_judged(kAttemptsShown))
    lines.push_back(describe_attempt(candidate));
  for (const ModelCall& call : history.calls_of_round(history.last_round())) {
    if (call.problem.empty()) continue;
    lines.push_back("- An attempt was lost, because " + call.problem);
  }
  return lines.empty() ? "Nothing yet." : join(lines, "\n");
}

std::string describe_resources(const Verdict& verdict) {
  return verdict.resources.empty() ? ""
                                   : "The compiler reports:\n\n" + fenced(verdict.resources) + "\n";
}

}  // namespace

Prompter::Prompter(const Task& task, const RunSettings& settings, const Card& card,
                   const Toolchain& toolchain, Peers peers)
    : task_(task),
      peers_(std::move(peers)),
      templates_(settings.prompts),
      briefing_(briefing(task, card, toolchain, peers_, templates_)) {}

std::string Prompter::angle(size_t index) const {
  const std::string text = templates_.render("angles.md");
  const auto lines = split_lines(text);
  return lines.empty() ? "" : std::string(lines[index % lines.size()]);
}

std::string Prompter::prompt_for(const Wish& wish, const History& history) const {
  Fields fields = {{"attempts", describe_attempts(history)}, {"angle", angle(wish.angle)}};
  if (wish.purpose != Purpose::write) {
    const Candidate parent = history.candidate(wish.parent.value());
    const Verdict verdict = parent.verdict.value_or(Verdict());
    fields.insert({{"id", std::to_string(parent.id)},
                   {"source", fenced(parent.source, task_.target == Target::cuda ? "cuda" : "cpp")},
                   {"times", describe_times(task_, verdict, peers_)},
                   {"resources", describe_resources(verdict)},
                   {"tuning", parent.tuning.value_or("")},
                   {"verdict", std::string(kStatusNames[verdict.status])},
                   {"reason", fenced(verdict.reason)}});
  }
  return fmt::format("{}\n\n{}\n\n{}\n", briefing_,
                     templates_.render(fmt::format("{}.md", kPurposeNames[wish.purpose]), fields),
                     templates_.render("reply.md"));
}

}  // namespace hone
