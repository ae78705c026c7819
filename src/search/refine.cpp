#include "search/refine.h"

namespace hone {
namespace {

constexpr int kMostRepairs = 2;

int repairs_behind(const History& history, const Candidate& candidate) {
  if (!candidate.call || history.call(*candidate.call).purpose != Purpose::repair) return 0;
  return 1 + repairs_behind(history, history.candidate(candidate.parent.value()));
}

bool needs_repair(const History& history, const Candidate& candidate) {
  return candidate.call && candidate.verdict && !candidate.passed() &&
         history.call(*candidate.call).round == history.calls.back().round &&
         repairs_behind(history, candidate) < kMostRepairs;
}

}  // namespace

std::vector<Wish> plan_refinement(const History& history, size_t count) {
  const Candidate* best = history.best();
  if (const Candidate* start = history.start(); start != nullptr && !start->verdict) best = start;
  // Once a model's kernel leads, repairs may not crowd out building on it.
  const bool keep_one = count > 1 && best != nullptr && !best->is_start();
  std::vector<Wish> wishes;
  for (const Candidate& candidate : history.candidates) {
    if (wishes.size() + (keep_one ? 1 : 0) < count && needs_repair(history, candidate)) {
      wishes.push_back({Purpose::repair, candidate.id});
    }
  }
  const bool from_scratch = best == nullptr || best->origin == Origin::reference;
  while (wishes.size() < count) {
    const size_t angle = history.calls.size() + wishes.size();
    wishes.push_back(from_scratch ? Wish{Purpose::write, std::nullopt, angle}
                                  : Wish{Purpose::improve, best->id, angle});
  }
  return wishes;
}

}  // namespace hone
