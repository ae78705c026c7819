#include "search/finish.h"

#include <fmt/format.h>

#include "judge/confirm.h"

namespace hone {
namespace {

constexpr size_t kFinalists = 3;

// Those that pass again, with their new verdicts, fastest first.
std::vector<Candidate> rejudge_leaders(Run& run, Judge& judge) {
  const History history = run.history();
  History finalists;
  for (const Candidate* candidate : history.ranking()) {
    if (finalists.candidates.size() == kFinalists || candidate->is_start()) break;
    run.progress().step(fmt::format("judging #{} again, on new shapes and inputs", candidate->id));
    const Verdict verdict = judge.judge(judge.submit(candidate->source));
    if (verdict.passed()) {
      finalists.candidates.push_back(*candidate);
      finalists.candidates.back().verdict = verdict;
    } else {
      run.record(*candidate, verdict);
    }
  }
  std::vector<Candidate> ranked;
  for (const Candidate* finalist : finalists.ranking()) ranked.push_back(*finalist);
  return ranked;
}

std::string why_start_stays(const Candidate& finalist, const Confirmation& confirmation) {
  return fmt::format(
      "the start is kept: the best candidate, #{}, measured {:.3f}x (95% interval {:.3f} "
      "to {:.3f}), which noise could explain",
      finalist.id, confirmation.speedup, confirmation.low, confirmation.high);
}

}  // namespace

Winner finish(Run& run, const std::string& kernel_name) {
  const History history = run.history();
  const Candidate* start = history.start();
  const auto start_source = start != nullptr ? std::optional(start->source) : std::nullopt;
  // Seeds that the search never saw, nor anyone who has read the run.
  Judge& judge = run.judge();
  judge.reseed(fresh_seed());
  const Peers peers = measure_peers(judge, start_source, run.progress());
  if (start != nullptr && start->passed() && !peers.start->passed())
    run.record(*start, *peers.start);

  std::string note = "the start is kept: no candidate was faster";
  for (auto finalists = rejudge_leaders(run, judge); !finalists.empty();
       finalists = rejudge_leaders(run, judge)) {
    const Candidate& finalist = finalists.front();
    Evaluation evaluation = confirm(judge, kernel_name, finalist.source, *finalist.verdict,
                                    start_source, peers, run.progress());
    if (evaluation.status != Status::pass) {
      run.record(finalist, {evaluation.status, evaluation.reason});
      continue;
    }
    if (!evaluation.confirmation || evaluation.faster()) return {finalist, std::move(evaluation)};
    note = why_start_stays(finalist, *evaluation.confirmation);
    break;
  }
  if (start != nullptr && peers.start->passed()) {
    Winner winner{*start, evaluate(judge, kernel_name, *peers.start, peers)};
    winner.evaluation.notes.push_back(note);
    return winner;
  }
  Verdict last{Status::invalid, "no reply held a kernel"};
  for (const Candidate& candidate : run.history().candidates) {
    if (candidate.verdict && !candidate.passed()) last = *candidate.verdict;
  }
  if (start != nullptr && start->origin == Origin::start) last = *peers.start;
  last.reason.insert(0, "no kernel passed; the last reason: ");
  return {std::nullopt, evaluate(judge, kernel_name, last, peers)};
}

}  // namespace hone
