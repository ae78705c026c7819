#include "search/refine.h"

namespace hone {
namespace {

constexpr int kMostRepairs = 2;

int repairs_behind(const History& history, const Candidate& candidate) {
  if (!candidate.call || history.call(*candidate.call).purpose != Purpose::repair) return 0;
  return 1 + repairs_behind(history, history.candidate(candidate.parent.value()));
}

bool needs_repair(const History& history, const Candidate& candidate) {
  return candidate.verdict && !candidate.passed() &&
         repairs_behind(history, candidate) < kMostRepairs;
}

}  // namespace

std::vector<Wish> plan_refinement(const History& history, size_t count) {
  auto best = history.best();
  if (auto start = history.start(); start && !start->verdict) best = std::move(start);
  // Once a model's kernel leads, repairs may not crowd out building on it.
  const bool keep_one = count > 1 && best && !best->is_start();
  std::vector<Wish> wishes;
  for (const Candidate& candidate : history.candidates_of_round(history.last_round())) {
    if (wishes.size() + (keep_one ? 1 : 0) < count && needs_repair(history, candidate)) {
      wishes.push_back({Purpose::repair, candidate.id});
    }
  }
  const bool from_scratch = !best || best->origin == Origin::reference;
  while (wishes.size() < count) {
    const size_t angle = history.call_count() + wishes.size();
    wishes.push_back(from_scratch ? Wish{Purpose::write, std::nullopt, angle}
                                  : Wish{Purpose::improve, best->id, angle});
  }
  return wishes;
}

}  // namespace hone
