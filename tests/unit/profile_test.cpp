// On what Nsight Compute wrote on an H100, for transposes of 8192 x 8192: see docs/profile.md.

#include "profile/diagnosis.h"
#include "support/support.h"
#include "util/text.h"

namespace hone::test {
namespace {

Observation transposing(double us) {
  return {.device = {.name = "H100",
                     .multiprocessors = 132,
                     .threads_per_multiprocessor = 2048,
                     .shared_bytes_per_multiprocessor = 233472},
          .us = us,
          .compulsory_bytes = 8.0 * 8192 * 8192,
          .floor = Floor{1.2, 174.9}};
}

std::string recording(const std::string& name) {
  return read_text_or_throw("tests/data/profiles/" + name + ".csv");
}

std::string profile_of(Observation observation, const std::string& log) {
  add_counters(observation, log);
  const Diagnosis diagnosis = diagnose(observation);
  EXPECT_LE(diagnosis.findings.size(), 3);
  return describe(observation, diagnosis);
}

TEST(Profile, NamesStoresThatAreNotCoalesced) {
  EXPECT_THAT(
      profile_of(transposing(1163), recording("naive")),
      testing::AllOf(HasSubstr("6.65 times the floor"), HasSubstr("Bound by memory bandwidth"),
                     HasSubstr("1. Global stores are not coalesced"),
                     HasSubstr("sectors a store 32.1"), Not(HasSubstr("hit rate"))));
}

TEST(Profile, ComparesComputeWithMemory) {
  EXPECT_THAT(profile_of(transposing(309), recording("bank_conflicts")),
              testing::AllOf(HasSubstr("Bound by memory bandwidth: compute throughput 36%"),
                             HasSubstr("1. Bank conflicts make up 92%")));
}

TEST(Profile, ShowsWhereTheTimeOfSeveralKernelsGoes) {
  EXPECT_THAT(profile_of(transposing(3765), recording("few_blocks")),
              testing::AllOf(testing::ContainsRegex("- slow_copy: 3.*\n- gather: 5"),
                             HasSubstr("Bound by memory latency"), HasSubstr("hit rate"),
                             HasSubstr("1. It has only 32 blocks for 132")));
}

TEST(Profile, CountsIdleTimeWithinTheCallThatWasTraced) {
  Observation observation = transposing(2000);
  observation.kernels = {{{"step", 40, 1000, 8192, 256, 32}}};
  observation.span_us = 1010;
  EXPECT_THAT(profile_of(observation, ""), Not(HasSubstr("idles")));
  observation.span_us = 2000;
  EXPECT_THAT(profile_of(observation, ""),
              HasSubstr("idles for 50% of the time, between 40 launches"));
}

TEST(Profile, HasNoAdviceAtTheFloor) {
  EXPECT_THAT(profile_of(transposing(177.6), recording("at_floor")),
              testing::AllOf(HasSubstr("98% of a copy's rate"), Not(HasSubstr("\n2. "))));
}

TEST(Profile, StillHelpsWithoutCounters) {
  Observation observation = transposing(900);
  observation.kernels = {{{"staged", 1, 900, 8192, 128, 168}}};
  observation.resources = "staged: 168 registers, 128 bytes stack frame, 64 bytes spill stores";
  EXPECT_THAT(profile_of(observation, "==ERROR== ERR_NVGPUCTRPERM - no permission\n"),
              testing::AllOf(HasSubstr("memory latency, as far as rates can tell"),
                             HasSubstr("Because of registers"),
                             HasSubstr("local memory: 128 bytes stack frame"),
                             HasSubstr("19% of a copy's rate"),
                             HasSubstr("NVreg_RestrictProfilingToAdminUsers")));
}

TEST(Profile, ALogThatIsCutOrOddGivesNoFalseCounter) {
  const std::string log = recording("naive");
  for (size_t size = 0; size + 10 < log.size(); size += 97)
    EXPECT_FALSE(read_counters(log.substr(0, size)));
  const Counters counters =
      read_counters(replace_all(replace_all(log, "\"64.24\"", "\"n/a\""), "1193664", "1,193,664"))
          .value()
          .at(0)
          .counters;
  EXPECT_FALSE(counters.has("l1_hits"));
  EXPECT_EQ(counters["nanoseconds"], 1193664);
}

}  // namespace
}  // namespace hone::test
