#include "search/run.h"

#include <fmt/format.h>

#include "search/attempts.h"
#include "search/fingerprint.h"
#include "search/niche.h"
#include "store/run_tables.h"
#include "util/text.h"

namespace hone {

Run::Run(RunStore& store, const RunSettings& settings, Evaluator& evaluator, Progress& progress,
         std::optional<Peers> measured)
    : store_(store),
      settings_(settings),
      evaluator_(evaluator),
      progress_(progress),
      device_(evaluator.machine().facts.timing_identity()),
      earlier_minutes_(parse_number(store.get("minutes").value_or("")).value_or(0)) {
  const std::string key = kPeersPrefix + device_;
  if (const auto stored = store.get(key)) {
    peers_ = peers_from_text(*stored);
  } else {
    const auto start = history().start();
    peers_ = measured
                 ? std::move(*measured)
                 : evaluator.measure_peers(start ? std::optional(start->source) : std::nullopt);
    if (start) record(*start, *peers_.start);
    store.set(key, to_text(peers_));
  }
  if (peers_.start) evaluator.set_start(*peers_.start);
}

void Run::record(const Candidate& candidate, const Verdict& verdict) {
  store_.set_verdict(candidate.id, device_, verdict);
  if (const auto best = history().best()) {
    progress_.set_summary(fmt::format("{}: {} calls, best {}", evaluator_.task().name,
                                      store_.usage().calls,
                                      format_microseconds(best->verdict->score_us())));
  }
  progress_.step(
      fmt::format("#{} ({}): {}, {}", candidate.id, kOriginNames[candidate.origin],
                  kStatusNames[verdict.status],
                  verdict.passed() ? format_microseconds(verdict.score_us()) : gist_of(verdict)));
}

// A commit waits for the disk, so verdicts that have piled up behind one share the next.
void Run::judge_and_record(const std::vector<Candidate>& candidates,
                           const std::vector<Submission>& submissions) {
  constexpr double kPiledUpSeconds = 1e-3;
  std::map<size_t, Verdict> unsaved;
  const auto save = [&] {
    if (unsaved.empty()) return;
    store_.transaction([&] {
      for (const auto& [i, verdict] : std::exchange(unsaved, {})) record(candidates[i], verdict);
    });
  };
  Stopwatch waited;
  try {
    evaluator_.judge_each(submissions, Depth::rank, [&](size_t i, Verdict verdict) {
      unsaved[i] = std::move(verdict);
      if (waited.seconds() > kPiledUpSeconds) save();
      waited = {};
    });
  } catch (const MachineError&) {
    save();
    throw;
  }
  save();
}

void Run::judge_new_candidates() {
  std::vector<Candidate> fresh;
  std::vector<Submission> submissions;
  std::vector<std::pair<int64_t, int64_t>> repeats;  // each with the first of its source
  for (const int64_t count = history().candidate_count(); judged_up_to_ < count;) {
    Candidate candidate = history().candidate(++judged_up_to_);
    const auto [first, is_new] =
        first_with_source_.emplace(fingerprint(candidate.source), candidate.id);
    if (candidate.verdict) continue;
    if (!is_new) {
      repeats.emplace_back(candidate.id, first->second);
      continue;
    }
    submissions.push_back(evaluator_.submit(candidate.source));
    fresh.push_back(std::move(candidate));
  }
  if (!fresh.empty()) judge_and_record(fresh, submissions);
  for (const auto& [id, first_id] : repeats) {
    const Candidate first = history().candidate(first_id);
    record(history().candidate(id), first.verdict.value());
    store_.set_tuning(id, device_, first.tuning.value_or(""));
  }
}

void Run::profile(int64_t id) {
  const Candidate candidate = history().candidate(id);
  if (!candidate.passed() || candidate.profile) return;
  if (const auto first = first_with_source_.find(fingerprint(candidate.source));
      first != first_with_source_.end()) {
    if (const auto known = history().candidate(first->second).profile)
      return store_.set_profile(id, device_, *known);
  }
  progress_.step(fmt::format("profiling #{}", id));
  store_.set_profile(id, device_, profile_for_search(evaluator_, candidate, peers_));
}

double Run::minutes_used() {
  const double minutes = earlier_minutes_ + watch_.seconds() / 60;
  if (minutes >= std::min(save_minutes_at_, settings_.max_minutes.value_or(INFINITY))) {
    store_.set("minutes", fmt::format("{}", minutes));
    save_minutes_at_ = minutes + 1.0 / 60;
  }
  return minutes;
}

double Run::seconds_left() {
  return 60 * (settings_.max_minutes.value_or(INFINITY) - minutes_used());
}

}  // namespace hone
