#include "gpu/gpu_test.h"
#include "profile/diagnosis.h"
#include "task/source_file.h"

namespace hone::test {
namespace {

using CudaProfile = GpuTest;

TEST_F(CudaProfile, SeesEachLaunchAndItsCounters) {
  Bench bench(science_task("transpose", {{"rows", 2048}, {"cols", 2048}}));
  const std::string source = read_source("tests/data/profiles/few_blocks.cu");
  const Verdict verdict = bench.verdict(source);
  ASSERT_TRUE(passes(verdict));
  Progress progress;
  const Observation observation = observe(bench.judge(), source, verdict, 0, progress);
  EXPECT_THAT(describe(observation, diagnose(observation)),
              testing::AllOf(HasSubstr("- gather"), HasSubstr("memory latency"),
                             HasSubstr("It has only 32 blocks")));
  if (!observation.why_no_counters.empty())
    GTEST_SKIP() << "needs counters: " << observation.why_no_counters;
  EXPECT_GT(main_kernel(observation)->counters.stall_share("long_scoreboard"), 0.5);
}

}  // namespace
}  // namespace hone::test
