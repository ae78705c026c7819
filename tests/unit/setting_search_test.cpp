#include "search/setting_search.h"

#include <fmt/format.h>

#include <cmath>
#include <set>

#include "support/support.h"

namespace hone::test {
namespace {

KnobSpace space_of(int knobs, const std::string& requirement = "1") {
  std::string source = "// tune-require: " + requirement + "\n";
  for (int i = 0; i < knobs; ++i)
    source += fmt::format("#define K{} 0  // tune: 0, 1, 2, 3, 4\n", i);
  return KnobSpace::parse(source).value();
}

// A bowl around (3, 1, 3, 1, ...) in which two knobs interact, and one value fails.
std::optional<double> bowl(const Setting& setting) {
  if (setting.back() == 4) return std::nullopt;
  double us = 100 + 4 * std::abs(static_cast<double>(setting[0] + setting[1]) - 4);
  for (size_t i = 0; i < setting.size(); ++i) {
    us *= 1 + 0.08 * std::abs(static_cast<double>(setting[i]) - (i % 2 == 0 ? 3 : 1));
  }
  return us;
}

std::vector<Trial> search(const KnobSpace& space, size_t budget, uint64_t seed) {
  std::set<Setting> prepared;
  auto trials = search_settings(
      space, budget, seed,
      [&](const std::vector<Setting>& batch) {
        std::vector<std::optional<double>> times;
        for (const Setting& setting : batch) {
          EXPECT_TRUE(prepared.contains(setting));
          times.push_back(bowl(setting));
        }
        return times;
      },
      [&](const std::vector<Setting>& batch) { prepared.insert(batch.begin(), batch.end()); });
  EXPECT_EQ(prepared.size(), trials.size()) << "nothing is compiled in vain";
  return trials;
}

TEST(SettingSearch, TriesAllOfASmallSpaceOnce) {
  const KnobSpace space = space_of(3, "K0 <= K1");
  const auto trials = search(space, 75, 1);
  std::set<Setting> distinct;
  for (const Trial& trial : trials) {
    EXPECT_TRUE(space.allows(trial.setting));
    distinct.insert(trial.setting);
  }
  EXPECT_EQ(trials.front().setting, space.as_written());
  EXPECT_EQ(trials.size(), 75);
  EXPECT_EQ(distinct.size(), 75);
}

TEST(SettingSearch, BeatsRandomSamplingInALargeSpace) {
  constexpr int kSeeds = 10;
  // Enumerated; too many to enumerate; and with batches that are chosen early.
  for (const auto& [knobs, budget] : {std::pair<int, size_t>(6, 64), {8, 64}, {8, 128}}) {
    double searched = 0;
    double sampled = 0;
    for (int seed = 0; seed < kSeeds; ++seed) {
      const auto trials = search(space_of(knobs), budget, seed);
      ASSERT_EQ(trials.size(), budget);
      Random random(seed);
      double best_searched = INFINITY;
      double best_sampled = INFINITY;
      for (const Trial& trial : trials) {
        Setting drawn(knobs);
        for (size_t& value : drawn) value = random.below(5);
        best_searched = std::min(best_searched, trial.us.value_or(INFINITY));
        best_sampled = std::min(best_sampled, bowl(drawn).value_or(INFINITY));
      }
      searched += best_searched / kSeeds;
      sampled += best_sampled / kSeeds;
    }
    EXPECT_LT(searched - 100, (sampled - 100) / 2) << knobs << " knobs";
  }
}

TEST(SettingSearch, WidensItsBatchesForMoreDevices) {
  const auto first_batch = [](size_t devices) {
    size_t size = 0;
    const auto note = [&](const std::vector<Setting>& batch) {
      size = batch.size();
      return std::vector<std::optional<double>>();
    };
    search_settings(
        space_of(6), 1024, 1, note, [](const auto& /*batch*/) {}, devices);
    return size;
  };
  EXPECT_EQ(first_batch(1), 16);
  EXPECT_EQ(first_batch(8), 128);
}

TEST(SettingSearch, StopsWhenTold) {
  const auto nothing = [](const std::vector<Setting>&) {
    return std::vector<std::optional<double>>();
  };
  EXPECT_TRUE(search_settings(space_of(4), 50, 1, nothing, [](const auto& /*batch*/) {}).empty());
}

}  // namespace
}  // namespace hone::test
