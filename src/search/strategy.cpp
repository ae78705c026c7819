#include "search/strategy.h"

#include "search/evolve.h"
#include "search/stopping.h"

namespace hone {
namespace {

int repairs_behind(const History& history, const Candidate& candidate) {
  if (!candidate.call || history.call(*candidate.call).purpose != Purpose::repair) return 0;
  return 1 + repairs_behind(history, history.candidate(candidate.parent.value()));
}

// For up to `most` of the last round's failures.
std::vector<Wish> repairs(const History& history, size_t most, int tries) {
  std::vector<Wish> wishes;
  for (const Candidate& candidate : history.candidates_of_round(history.last_round())) {
    if (wishes.size() < most && candidate.verdict && !candidate.passed() &&
        history.call(candidate.call.value()).purpose != Purpose::flags &&
        repairs_behind(history, candidate) < tries) {
      wishes.push_back({Purpose::repair, candidate.id});
    }
  }
  return wishes;
}

// Empty if there is nothing worth building on. Without the device, the start is taken on trust.
std::optional<Candidate> base_of(const History& history) {
  auto best = history.best();
  if (auto start = history.start(); start && !start->verdict) best = std::move(start);
  return best && best->origin != Origin::reference ? best : std::nullopt;
}

void fill_with_improvements(const Round& round, const std::optional<Candidate>& base,
                            std::vector<Wish>& wishes) {
  while (wishes.size() < round.count) {
    const size_t angle = round.history.call_count() + wishes.size();
    wishes.push_back(base ? Wish{Purpose::improve, base->id, angle}
                          : Wish{Purpose::write, std::nullopt, angle});
  }
}

// Its coders follow in the same round, so they need calls too.
std::optional<Wish> planner(const Round& round, const Candidate& base, size_t other_wishes) {
  const int64_t plans =
      std::min(round.settings.width, round.calls_left - static_cast<int64_t>(other_wishes) - 1);
  if (plans < 1 || other_wishes >= round.count) return std::nullopt;
  return Wish{.purpose = Purpose::plan, .parent = base.id, .plans = plans};
}

// CUDA-LLM: failures go back for repair, and the other calls ask for a faster version of the best.
std::vector<Wish> plan_refine(const Round& round) {
  const auto base = base_of(round.history);
  // Once a model's kernel leads, repairs may not crowd out building on it.
  const bool keep_one = round.count > 1 && base && !base->is_start();
  std::vector<Wish> wishes = repairs(round.history, round.count - (keep_one ? 1 : 0), 2);
  fill_with_improvements(round, base, wishes);
  return wishes;
}

std::vector<Wish> plan_sample(const Round& round) {
  const auto start = round.history.start();
  const bool shown = start && start->origin == Origin::start;
  return std::vector<Wish>(round.count,
                           {Purpose::sample, shown ? std::optional(start->id) : std::nullopt});
}

// Flags seldom gain much, so each line of kernels is asked once, and never with the last calls.
bool wants_flags(const Round& round, const Candidate& base, size_t other_wishes) {
  if (base.is_start() ||
      round.calls_left - static_cast<int64_t>(other_wishes) <= round.settings.width + 1)
    return false;
  const Candidate written =
      base.origin == Origin::tuner ? round.history.candidate(base.parent.value()) : base;
  return written.call && round.history.call(*written.call).purpose != Purpose::flags &&
         !round.history.last_call_about(base.id, Purpose::flags);
}

// CUDAMaster: a planner, its coders, a debugger and a compiler.
std::vector<Wish> plan_agents(const Round& round) {
  const History& history = round.history;
  const auto base = base_of(history);
  std::vector<Wish> wishes = repairs(history, round.count, 3);
  if (!base) {
    fill_with_improvements(round, base, wishes);
    return wishes;
  }
  // While repairs are under way, only a new leader is worth new plans.
  if (!wishes.empty() && history.last_call_about(base->id, Purpose::plan)) return wishes;
  if (wishes.size() < round.count && wants_flags(round, *base, wishes.size()))
    wishes.push_back({Purpose::flags, base->id});
  if (const auto wish = planner(round, *base, wishes.size())) wishes.push_back(*wish);
  if (wishes.empty()) fill_with_improvements(round, base, wishes);
  return wishes;
}

// The fastest kernel that shares no model-written ancestor with `best`, and is in its league.
std::optional<int64_t> rival_of(const History& history, const Candidate& best) {
  constexpr int64_t kLeadersSearched = 12;
  constexpr double kLeague = 1.5;
  const int64_t own = history.founder(best.id);
  for (const Candidate& other : history.leaders(kLeadersSearched)) {
    if (own == 0 || other.verdict->score_us() > kLeague * best.verdict->score_us()) break;
    if (const int64_t theirs = history.founder(other.id); theirs != own && theirs != 0)
      return other.id;
  }
  return std::nullopt;
}

// Two rounds have gained nothing, and no planner has had a turn in the last three.
bool has_stalled(const Round& round, const Candidate& base) {
  const History& history = round.history;
  const int64_t calls_a_round = std::max<int64_t>(round.settings.width, 3);
  const auto planned = history.last_call_about(base.id, Purpose::plan);
  return (!planned || history.call_count() - *planned >= 3 * calls_a_round) &&
         calls_since_gain(history) >= 2 * calls_a_round;
}

// Refinement with profiles, a cross with the best other design, and a planner once that stalls.
std::vector<Wish> plan_mixed(const Round& round) {
  const History& history = round.history;
  const auto base = base_of(history);
  const bool model_leads = base && !base->is_start();
  std::vector<Wish> wishes = repairs(history, model_leads ? (round.count + 1) / 2 : round.count, 2);
  if (model_leads && wishes.empty() && round.calls_left > round.settings.width &&
      has_stalled(round, *base)) {
    if (const auto wish = planner(round, *base, 0)) return {*wish};
  }
  if (model_leads && wishes.size() + 1 < round.count) {
    if (const auto rival = rival_of(history, *base))
      wishes.push_back({Purpose::cross, base->id, 0, {*rival}});
  }
  fill_with_improvements(round, base, wishes);
  return wishes;
}

}  // namespace

std::vector<Wish> plan_round(const Round& round) {
  switch (round.settings.strategy_in_use()) {
    case Strategy::refine:
      return plan_refine(round);
    case Strategy::agents:
      return plan_agents(round);
    case Strategy::sample:
      return plan_sample(round);
    case Strategy::evolve: {
      std::vector<Wish> wishes = plan_evolution(round);
      fill_with_improvements(round, base_of(round.history), wishes);
      return wishes;
    }
    default:
      return plan_mixed(round);
  }
}

}  // namespace hone
