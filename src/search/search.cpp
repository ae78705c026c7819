#include "search/search.h"

#include <fmt/format.h>

#include "search/spending.h"
#include "search/stopping.h"
#include "search/tuner.h"

namespace hone {
namespace {

// hone cannot limit a reply that comes through the inbox, so there a cap on money goes by the
// average call. The first goes alone, to learn what one costs.
int64_t calls_left(Run& run) {
  const RunSettings& settings = run.settings();
  const int64_t made = run.store().usage().calls;
  const int64_t left = settings.max_calls - made;
  if (!settings.max_usd || settings.model.name != kInboxModel) return left;
  const double dollars = dollars_spent(run.store(), settings).value();
  const double affordable =
      dollars > 0 ? (*settings.max_usd / dollars - 1) * static_cast<double>(made) : 1;
  return static_cast<int64_t>(std::min(static_cast<double>(left), affordable));
}

void report_lost_replies(const Run& run) {
  const History history = run.history();
  for (const ModelCall& call : history.calls_of_round(history.last_round())) {
    if (call.problem.empty()) continue;
    run.progress().step(fmt::format("call {} gave no kernel: {}", call.id, call.problem));
  }
}

std::optional<Stop> begin_round(Run& run) {
  report_lost_replies(run);
  if (const auto stop = reason_to_stop(run)) return stop;
  const int64_t left = calls_left(run);
  if (left <= 0) return Stop::money;
  const RunSettings& settings = run.settings();
  const History history = run.history();
  if (settings.strategy_in_use() == Strategy::evolve) {
    for (const int64_t id : history.unprofiled()) run.profile(id);
  }
  const std::vector<Wish> wishes =
      plan_round({history, settings, static_cast<size_t>(std::min(left, settings.width)), left});
  for (const Wish& wish : wishes) {
    if (!shows_profiles(settings.strategy_in_use())) break;
    if (wish.parent) run.profile(*wish.parent);
    for (const int64_t id : wish.inspirations) run.profile(id);
  }
  Evaluator& evaluator = run.evaluator();
  const Prompter prompter(evaluator.task(), settings, evaluator.card(),
                          evaluator.machine().toolchain, run.peers());
  add_round(run.store(), settings, prompter, history, wishes);
  return std::nullopt;
}

}  // namespace

void add_round(RunStore& store, const RunSettings& settings, const Prompter& prompter,
               const History& history, const std::vector<Wish>& wishes) {
  std::vector<ModelCall> calls;
  for (const Wish& wish : wishes) {
    ModelCall call = prompter.call_for(wish, history);
    call.round = history.last_round() + 1;
    call.asked = choose_model(settings, wish.purpose, history.call_count() + calls.size());
    calls.push_back(std::move(call));
  }
  store.add_calls(calls);
}

bool search(Run& run, const Providers& providers) {
  const auto exchange = [&] {
    return exchange_with_inbox(run.store(), run.settings(), run.evaluator().task().target);
  };
  while (true) {
    exchange();
    ask_providers(run, providers);
    const bool waiting = !exchange().empty() && !run.out_of_time();
    run.judge_new_candidates();
    tune_promising(run);
    if (waiting) return false;
    if (const auto stop = begin_round(run)) {
      run.store().set(kStoppedKey, std::string(kStopNames[*stop]));
      return true;
    }
  }
}

}  // namespace hone
