#include "search/evolve.h"

#include "util/random.h"

namespace hone {
namespace {

// A kernel that is 1.26 times slower is drawn half as often.
constexpr double kSpeedPower = 3;
constexpr double kCrossShare = 0.2;
constexpr double kEditShare = 0.4;

// Fastest first. Now and then it is joined by the best of the island before it.
std::vector<Elite> population_of(const Round& round, const std::vector<Elite>& elites,
                                 int64_t island) {
  const RunSettings& settings = round.settings;
  const int64_t islands = settings.island_count();
  bool migrant_due = (round.history.last_round() + 1) % settings.migration_interval == 0;
  std::vector<Elite> members;
  for (const Elite& elite : elites) {
    const bool native = !elite.island || *elite.island % islands == island;
    const bool migrates = !native && migrant_due && (*elite.island + 1) % islands == island;
    const auto holds_its_niche = [&](const Elite& member) { return member.niche == elite.niche; };
    migrant_due &= !migrates;
    if ((native || migrates) && std::ssize(members) < settings.population &&
        std::none_of(members.begin(), members.end(), holds_its_niche)) {
      members.push_back(elite);
    }
  }
  return members;
}

class Breeder {
 public:
  explicit Breeder(const Round& round)
      : round_(round), random_(derive_seed(round.settings.seed, round.history.call_count())) {}

  Wish breed(std::vector<Elite> members, int64_t island, size_t angle) {
    const int64_t parent = take(members);
    ++children_.at(parent);
    const Candidate candidate = round_.history.candidate(parent);
    Wish wish{Purpose::improve, parent, angle, {}, island};
    if (candidate.origin == Origin::reference)
      return {Purpose::write, std::nullopt, angle, {}, island};
    // The start has nothing to teach, and what a naive kernel needs is a new design.
    std::erase_if(members, [&](const Elite& member) { return !member.island; });
    const double draw = candidate.island ? random_.uniform() : 1;
    if (draw < kCrossShare && !members.empty()) {
      return {Purpose::cross, parent, angle, {take(members)}, island};
    }
    if (draw < kCrossShare + kEditShare && round_.settings.edits) wish.purpose = Purpose::edit;
    // The best of the others, and one by chance.
    if (!members.empty()) wish.inspirations.push_back(members.front().id);
    if (members.size() > 1)
      wish.inspirations.push_back(members[1 + random_.below(members.size() - 1)].id);
    return wish;
  }

 private:
  // Draws one, for its speed and against its number of children, and removes it.
  int64_t take(std::vector<Elite>& members) {
    std::vector<double> weights;
    for (const Elite& member : members) {
      if (!children_.contains(member.id))
        children_[member.id] = round_.history.calls_about(member.id);
      weights.push_back(std::pow(members.front().us / member.us, kSpeedPower) /
                        static_cast<double>(1 + children_[member.id]));
    }
    const auto drawn = members.begin() + static_cast<ptrdiff_t>(random_.by_weight(weights));
    const int64_t id = drawn->id;
    members.erase(drawn);
    return id;
  }

  const Round& round_;
  Random random_;
  std::map<int64_t, int64_t> children_;  // this round's too
};

}  // namespace

std::vector<Wish> plan_evolution(const Round& round) {
  const std::vector<Elite> elites = round.history.elites();
  if (elites.empty()) return {};
  Breeder breeder(round);
  std::vector<Wish> wishes;
  for (int64_t call = round.history.call_count(); wishes.size() < round.count; ++call) {
    const int64_t island = call % round.settings.island_count();
    std::vector<Elite> members = population_of(round, elites, island);
    const auto angle = static_cast<size_t>(call);
    wishes.push_back(members.empty() ? Wish{Purpose::write, std::nullopt, angle, {}, island}
                                     : breeder.breed(std::move(members), island, angle));
  }
  return wishes;
}

}  // namespace hone
