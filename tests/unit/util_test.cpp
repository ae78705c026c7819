#include <csignal>

#include "support/support.h"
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

TEST(Text, ForeignTextStaysText) {
  EXPECT_EQ(fenced("a ```` b"), "`````\na ```` b\n`````");
  EXPECT_EQ(printable("\x1b[2Jok\n"), "?[2Jok\n");
  EXPECT_EQ(shorten("aä", 2), "a...");
}

}  // namespace
}  // namespace hone::test
