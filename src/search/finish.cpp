#include "search/finish.h"

#include <fmt/format.h>

namespace hone {
namespace {

constexpr int64_t kFinalists = 3;

// Those that pass again, with their new verdicts, fastest first.
std::vector<Candidate> rejudge_leaders(Run& run, Evaluator& evaluator) {
  while (true) {
    std::vector<Candidate> leaders = run.history().leaders(kFinalists);
    leaders.erase(std::find_if(leaders.begin(), leaders.end(), std::mem_fn(&Candidate::is_start)),
                  leaders.end());
    if (leaders.empty()) return {};
    std::vector<Submission> submissions;
    submissions.reserve(leaders.size());
    for (const Candidate& leader : leaders) submissions.push_back(evaluator.submit(leader.source));
    std::vector<Candidate> finalists;
    for (size_t i = 0; i < leaders.size(); ++i) {
      run.progress().step(fmt::format("judging #{} again", leaders[i].id));
      leaders[i].verdict = evaluator.judge(submissions[i]);
      if (leaders[i].passed()) {
        finalists.push_back(leaders[i]);
      } else {
        run.record(leaders[i], *leaders[i].verdict);
      }
    }
    std::stable_sort(finalists.begin(), finalists.end(),
                     [](const Candidate& left, const Candidate& right) {
                       return left.verdict->score_us() < right.verdict->score_us();
                     });
    if (!finalists.empty()) return finalists;
  }
}

std::string why_start_stays(const Candidate& finalist, const Confirmation& confirmation) {
  return fmt::format(
      "the start is kept: the best candidate, #{}, measured {:.3f}x (95% interval {:.3f} "
      "to {:.3f}), which is no clear gain",
      finalist.id, confirmation.speedup, confirmation.low, confirmation.high);
}

}  // namespace

Winner finish(Run& run, const std::string& kernel_name) {
  const auto start = run.history().start();
  const auto start_source = start ? std::optional(start->source) : std::nullopt;
  Evaluator& evaluator = run.evaluator();
  evaluator.begin_finals();
  const Peers peers = evaluator.measure_peers(start_source);
  if (start && start->passed() && !peers.start->passed()) run.record(*start, *peers.start);

  std::string note = "the start is kept: no candidate was faster";
  for (auto finalists = rejudge_leaders(run, evaluator); !finalists.empty();
       finalists = rejudge_leaders(run, evaluator)) {
    const Candidate& finalist = finalists.front();
    Evaluation evaluation =
        evaluator.confirm(kernel_name, finalist.source, *finalist.verdict, start_source, peers);
    if (evaluation.status != Status::pass) {
      run.record(finalist, {evaluation.status, evaluation.reason});
      continue;
    }
    if (!evaluation.confirmation || evaluation.faster()) return {finalist, std::move(evaluation)};
    note = why_start_stays(finalist, *evaluation.confirmation);
    break;
  }
  if (start && peers.start->passed()) {
    Winner winner{start, evaluator.evaluate(kernel_name, *peers.start, peers)};
    winner.evaluation.notes.push_back(note);
    return winner;
  }
  const auto rejected = run.history().last_rejected();
  Verdict last = rejected ? *rejected->verdict : Verdict{Status::invalid, "no reply held a kernel"};
  if (start && start->origin == Origin::start) last = *peers.start;
  last.reason.insert(0, "no kernel passed; the last reason: ");
  return {std::nullopt, evaluator.evaluate(kernel_name, last, peers)};
}

}  // namespace hone
