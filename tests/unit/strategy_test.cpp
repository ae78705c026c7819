#include "search/strategy.h"

#include <set>

#include "search/models.h"
#include "search/stopping.h"
#include "store/run_store.h"
#include "support/support.h"

namespace hone::test {
namespace {

class Strategies : public testing::Test {
 protected:
  Strategies() {
    store_.set_verdict(1, "card", timed(100));
    store_.set_profile(1, "card", {Bottleneck::latency, "naive", ""});
  }

  static Verdict timed(double us) { return {Status::pass, "", {{us}}}; }
  RunSettings& settings() { return settings_; }

  void ask(int64_t round, Purpose purpose, int64_t parent) {
    store_.add_calls({{0, round, purpose, parent}});
  }

  void reply(int64_t round, Purpose purpose, int64_t parent, const Verdict& verdict,
             const std::string& niche = "", int64_t island = 0) {
    ask(round, purpose, parent);
    const int64_t call = store_.history().call_count();
    store_.add_reply({call}, {}, {Candidate{.parent = parent, .call = call, .island = island}});
    const int64_t id = store_.history().candidate_count();
    store_.set_verdict(id, "card", verdict);
    if (!niche.empty()) store_.set_profile(id, "card", {Bottleneck::latency, niche, ""});
  }

  std::vector<Wish> wishes(size_t count, int64_t calls_left = 100) {
    return plan_round({store_.history("card"), settings_, count, calls_left});
  }

  std::string plan(const char* strategy, size_t count, int64_t calls_left = 100) {
    settings_.strategy = strategy;
    std::string text;
    for (const Wish& wish : wishes(count, calls_left))
      text +=
          std::string(kPurposeNames[wish.purpose]) + std::to_string(wish.parent.value_or(0)) + " ";
    return text;
  }

  // How often each parent is drawn for the round's wish number `index`, over many seeds.
  std::map<int64_t, int> parents_drawn(size_t index = 0) {
    settings_.strategy = "evolve";
    std::map<int64_t, int> counts;
    for (settings_.seed = 0; settings_.seed < 400; ++settings_.seed)
      ++counts[wishes(index + 1).back().parent.value()];
    return counts;
  }

 private:
  TemporaryFolder folder_;
  RunSettings settings_;
  RunStore store_{folder_.path(), {}, "{}", Candidate{.origin = Origin::start}};
};

TEST_F(Strategies, RefineRepairsFailuresAndBuildsOnTheBest) {
  EXPECT_EQ(plan("refine", 2), "improve1 improve1 ");
  reply(1, Purpose::improve, 1, {Status::wrong});
  reply(1, Purpose::improve, 1, {Status::build_error});
  EXPECT_EQ(plan("refine", 2), "repair2 repair3 ");
  reply(1, Purpose::improve, 1, timed(50));
  EXPECT_EQ(plan("refine", 2), "repair2 improve4 ");
  EXPECT_EQ(plan("sample", 2), "sample1 sample1 ");
}

TEST_F(Strategies, RefineRepairsTwiceAndTheDebuggerThreeTimes) {
  ask(1, Purpose::plan, 1);
  reply(1, Purpose::code, 1, {Status::wrong});
  reply(2, Purpose::repair, 2, {Status::wrong});
  EXPECT_EQ(plan("refine", 2), "repair3 improve1 ");
  reply(3, Purpose::repair, 3, {Status::wrong});
  EXPECT_EQ(plan("refine", 2), "improve1 improve1 ");
  EXPECT_EQ(plan("agents", 2), "repair4 ");
  reply(4, Purpose::repair, 4, {Status::wrong});
  EXPECT_EQ(plan("agents", 2), "plan1 ");
}

TEST_F(Strategies, APlannerLeavesCallsForItsCoders) {
  EXPECT_EQ(plan("agents", 3), "plan1 ");
  EXPECT_EQ(wishes(3, 3).at(0).plans, 2);
  EXPECT_EQ(plan("agents", 1, 1), "improve1 ");
  reply(1, Purpose::code, 1, timed(50));
  EXPECT_EQ(plan("agents", 3), "flags2 plan2 ");
  EXPECT_EQ(plan("agents", 3, 4), "plan2 ");
  reply(2, Purpose::flags, 2, {Status::wrong});
  EXPECT_EQ(plan("agents", 3), "plan2 ") << "bad flags are neither repaired nor asked for again";
}

TEST_F(Strategies, TheDefaultCrossesRivalsAndPlansWhenStalled) {
  reply(1, Purpose::improve, 1, timed(10));
  reply(1, Purpose::improve, 1, timed(30));
  EXPECT_EQ(plan("mixed", 3), "improve2 improve2 improve2 ");
  reply(1, Purpose::improve, 1, timed(12));
  reply(2, Purpose::improve, 2, timed(11));
  EXPECT_EQ(plan("mixed", 3), "cross2 improve2 improve2 ");
  EXPECT_THAT(wishes(3).at(0).inspirations, testing::ElementsAre(4));
  for (int i = 0; i < 3; ++i) reply(3, Purpose::improve, 2, timed(11));
  EXPECT_EQ(plan("mixed", 3), "plan2 ");
  ask(4, Purpose::plan, 2);
  EXPECT_EQ(plan("mixed", 3), "cross2 improve2 improve2 ");
}

TEST_F(Strategies, ParentsAreElitesDrawnForSpeedAndAgainstChildren) {
  reply(1, Purpose::improve, 1, timed(10), "tiled");
  reply(1, Purpose::improve, 1, timed(11), "tiled");
  reply(1, Purpose::improve, 1, timed(14), "tensor");
  reply(1, Purpose::improve, 1, {Status::wrong});
  auto drawn = parents_drawn();
  EXPECT_EQ(drawn[3] + drawn[5], 0) << "one lost its niche, and one failed";
  EXPECT_GT(drawn[2], 2 * drawn[4]);
  EXPECT_GT(drawn[4], 50);
  for (int i = 0; i < 9; ++i) ask(2, Purpose::edit, 2);
  drawn = parents_drawn();
  EXPECT_GT(drawn[4], 2 * drawn[2]);

  const auto purposes = [&] {
    std::set<Purpose> seen;
    for (const Wish& wish : wishes(60)) {
      seen.insert(wish.purpose);
      if (wish.parent != 1) {
        EXPECT_THAT(wish.inspirations, testing::ElementsAre(wish.parent == 2 ? 4 : 2));
      }
    }
    return seen;
  };
  EXPECT_EQ(purposes(), std::set({Purpose::improve, Purpose::edit, Purpose::cross}));
  settings().edits = false;
  EXPECT_EQ(purposes(), std::set({Purpose::improve, Purpose::cross}));
}

TEST_F(Strategies, IslandsMeetOnlyByMigration) {
  EXPECT_EQ(settings().island_count(), 1);
  settings().islands = 2;
  reply(1, Purpose::improve, 1, timed(10), "tiled", 0);
  reply(1, Purpose::improve, 1, timed(12), "tensor", 1);
  EXPECT_EQ(parents_drawn(0)[3], 0);
  EXPECT_EQ(parents_drawn(1)[2], 0);
  settings().migration_interval = 2;
  EXPECT_GT(parents_drawn(1)[2], 100);
}

TEST(Stopping, OnlyAMemoryFloorThatHoldsEndsASearch) {
  EXPECT_TRUE(is_near_floor(102, {1, 100, 10}, 1.03));
  EXPECT_FALSE(is_near_floor(104, {1, 100, 10}, 1.03));
  EXPECT_FALSE(is_near_floor(102, {1, 100, 10}, 0));
  EXPECT_FALSE(is_near_floor(50, {1, 100, 10}, 1.03)) << "the task's bytes are overstated";
  EXPECT_FALSE(is_near_floor(100, {1, 10, 100}, 1.03));
}

TEST(Models, ARoleHasItsOwnAndTheRestAreDrawnByWeight) {
  RunSettings settings;
  settings.other_models = {{.name = "light", .weight = 3},
                           {.name = "heavy", .roles = {"planner"}},
                           {.name = "retired", .weight = 0}};
  std::map<int64_t, int> drawn;
  for (uint64_t draw = 0; draw < 1000; ++draw) {
    ++drawn[choose_model(settings, Purpose::code, draw)];
    ASSERT_EQ(choose_model(settings, Purpose::plan, draw), 2);
  }
  EXPECT_NEAR(drawn[1], 750, 50);
  EXPECT_EQ(drawn[0] + drawn[1], 1000);
}

}  // namespace
}  // namespace hone::test
