#include "search/stopping.h"

#include <fmt/format.h>

#include "search/spending.h"
#include "task/case.h"

namespace hone {
namespace {

constexpr double kLeastGain = 1.01;
// A kernel that is this far below the floor shows that the floor is none.
constexpr double kDisprovesFloor = 0.85;
// The CPU's caches are not emptied, so less than this never comes from memory.
constexpr double kBeyondCpuCaches = 128e6;

bool is_at_floor(Run& run, const Candidate& best) {
  const Task& task = run.evaluator().task();
  if (task.project) return false;
  const auto floors = run.evaluator().floors();
  const auto cases = case_results(task, *best.verdict, run.peers());
  for (size_t i = 0; i < cases.size(); ++i) {
    const CaseResult& result = cases[i];
    const bool cached = task.target == Target::cpu &&
                        compulsory_bytes(task, result.at, result.precision) < kBeyondCpuCaches;
    const auto& floor = floors.at(i);
    if (cached || !floor || !is_near_floor(*result.us, *floor, run.settings().near_floor))
      return false;
  }
  return true;
}

}  // namespace

bool is_near_floor(double us, const Floor& floor, double factor) {
  return us <= factor * floor.memory_us && us >= kDisprovesFloor * floor.memory_us;
}

int64_t calls_since_gain(const History& history) {
  auto first = history.best();
  if (!first) return 0;
  first = history.first_within(kLeastGain * first->verdict->score_us());
  while (!first->call && first->parent) first = history.candidate(*first->parent);
  return history.call_count() - first->call.value_or(0);
}

std::optional<Stop> reason_to_stop(Run& run) {
  const RunSettings& settings = run.settings();
  const History history = run.history();
  if (settings.model.name.empty()) return Stop::no_model;
  if (run.store().usage().calls >= settings.max_calls) return Stop::calls;
  if (run.out_of_time()) return Stop::minutes;
  if (settings.max_usd && !dollars_spent(run.store(), settings)) {
    run.progress().warn("stopping: a reply gave no token counts, so --max-usd cannot be kept");
    return Stop::money;
  }
  // There are calls and time for these, so it is money that held them back.
  if (!history.unanswered_calls().empty()) {
    run.progress().warn("stopping: what --max-usd leaves might not pay for another call");
    return Stop::money;
  }
  if (const auto best = history.best(); best && is_at_floor(run, *best)) {
    run.progress().warn(fmt::format(
        "stopping: #{} moves the task's bytes about as fast as a copy; --near-floor 0 goes on",
        best->id));
    return Stop::floor;
  }
  if (const int64_t limit = settings.plateau_calls();
      limit > 0 && calls_since_gain(history) >= limit) {
    run.progress().warn(
        fmt::format("stopping: {} calls have gained less than 1%; --plateau 0 goes on",
                    calls_since_gain(history)));
    return Stop::plateau;
  }
  return std::nullopt;
}

}  // namespace hone
