#include "search/run.h"

#include <fmt/format.h>

#include "util/text.h"

namespace hone {

Run::Run(RunStore& store, const RunSettings& settings, Judge& judge, Progress& progress,
         std::optional<Peers> measured)
    : store_(store),
      settings_(settings),
      judge_(judge),
      progress_(progress),
      device_(judge.machine().timing_identity()),
      earlier_minutes_(parse_number(store.get("minutes").value_or("")).value_or(0)) {
  const std::string key = "peers on " + device_;
  if (const auto stored = store.get(key)) {
    peers_ = peers_from_text(*stored);
  } else {
    const History now = history();
    const Candidate* start = now.start();
    peers_ = measured ? std::move(*measured)
                      : measure_peers(
                            judge, start != nullptr ? std::optional(start->source) : std::nullopt,
                            progress);
    if (start != nullptr) record(*start, *peers_.start);
    store.set(key, to_text(peers_));
  }
  if (peers_.start) judge.set_start(*peers_.start);
}

void Run::record(const Candidate& candidate, const Verdict& verdict) {
  store_.set_verdict(candidate.id, device_, verdict);
  const History now = history();
  if (const Candidate* best = now.best()) {
    progress_.set_summary(fmt::format("{}: {} calls, best {}", judge_.task().name,
                                      spending_of(now.calls, settings_).calls,
                                      format_microseconds(best->verdict->score_us())));
  }
  progress_.step(
      fmt::format("#{} ({}): {}, {}", candidate.id, kOriginNames[candidate.origin],
                  kStatusNames[verdict.status],
                  verdict.passed() ? format_microseconds(verdict.score_us()) : verdict.reason));
}

double Run::minutes_used() {
  const double minutes = earlier_minutes_ + watch_.seconds() / 60;
  store_.set("minutes", fmt::format("{}", minutes));
  return minutes;
}

bool Run::out_of_time() { return minutes_used() >= settings_.max_minutes.value_or(INFINITY); }

}  // namespace hone
