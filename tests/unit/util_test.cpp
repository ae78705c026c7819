#include <csignal>

#include "support/support.h"
#include "util/quota.h"
#include "util/random.h"
#include "util/text.h"

namespace hone::test {
namespace {

TEST(Process, PassesWordsAsTheyAreAndNoKey) {
  setenv("PLANTED_API_KEY", "planted", 1);
  EXPECT_EQ(run_command({{"echo", "$(id); *"}}, 10).output, "$(id); *\n");
  EXPECT_THAT(run_command({{"env"}}, 10).output,
              testing::AllOf(HasSubstr("PATH="), Not(HasSubstr("planted"))));
}

TEST(Process, ADeadlineEndsAFloodAndItsOutputIsCapped) {
  const Finished finished = run_command({{"yes"}}, 0.3);
  EXPECT_TRUE(finished.timed_out);
  EXPECT_EQ(finished.exit_code, -SIGKILL);
  EXPECT_LE(finished.output.size(), 256 << 10);
}

TEST(Process, WhatAChildLeavesRunningIsKilled) {
  const TemporaryFolder folder;
  EXPECT_TRUE(
      run_command({{"sh", "-c", "(sleep 0.3; touch late) &"}, folder.path()}, 10).succeeded());
  std::this_thread::sleep_for(std::chrono::milliseconds(600));
  EXPECT_FALSE(fs::exists(folder.path() / "late"));
}

TEST(SharedMemory, ALargeOneStartsAsZerosAndIsSeenWholeThroughItsDescriptor) {
  const SharedMemory own((size_t{21} << 20) + 5);
  const SharedMemory other{UniqueFd(dup(own.descriptor()))};
  const auto count_of = [&](std::byte value) {
    return static_cast<size_t>(std::count(other.data(), other.data() + other.size(), value));
  };
  EXPECT_EQ(count_of(std::byte{0}), own.size());
  own.fill(std::byte{7}, own.size());
  EXPECT_EQ(count_of(std::byte{7}), own.size());
}

TEST(Random, NormalValuesFollowTheBellIntoItsTails) {
  constexpr int kDraws = 4'000'000;
  Random random(test_seed());
  std::vector<double> values(kDraws);
  for (double& value : values) value = random.normal();
  for (const double edge : {-4.0, -3.5, -2.0, -0.7, 0.0, 0.1, 1.0, 3.0, 3.7, 4.0}) {
    const double share = std::erfc(edge / std::sqrt(2.0)) / 2;
    const auto above =
        std::count_if(values.begin(), values.end(), [&](double x) { return x > edge; });
    EXPECT_NEAR(static_cast<double>(above), kDraws * share,
                5 * std::sqrt(kDraws * share * (1 - share)))
        << edge;
  }
}

TEST(Quota, AShareWaitsForRoomAndOneAboveTheWholeGoesAlone) {
  Quota quota(10);
  std::optional<Quota::Share> first(std::in_place, quota, 6);
  { const Quota::Share beside(quota, 4); }
  auto large = std::async(std::launch::async, [&] { const Quota::Share share(quota, 50); });
  EXPECT_EQ(large.wait_for(std::chrono::milliseconds(100)), std::future_status::timeout);
  first.reset();
  EXPECT_EQ(large.wait_for(std::chrono::seconds(60)), std::future_status::ready);
}

TEST(Text, ForeignTextStaysText) {
  EXPECT_EQ(fenced("a ```` b"), "`````\na ```` b\n`````");
  EXPECT_EQ(printable("\x1b[2Jok\n"), "?[2Jok\n");
  EXPECT_EQ(shorten("aä", 2), "a...");
}

}  // namespace
}  // namespace hone::test
