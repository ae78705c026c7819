#include "project/expectation.h"

#include <cmath>

#include "support/support.h"

namespace hone::test {
namespace {

template <typename T>
std::string bytes_of(const std::vector<T>& values) {
  return {reinterpret_cast<const char*>(values.data()), values.size() * sizeof(T)};
}

Evidence printing(const std::string& text, const std::vector<Pattern>& masks = {}) {
  Trace trace;
  trace.printed = text;
  return evidence_of(trace, masks);
}

Evidence copying(const std::vector<std::vector<float>>& copies, const std::string& text = "") {
  Trace trace;
  trace.printed = text;
  trace.gpu.emplace();
  for (const auto& copy : copies)
    trace.gpu->copies[copy.size() * sizeof(float)] = {1, {bytes_of(copy)}};
  return evidence_of(trace, {});
}

std::vector<float> wave(float offset, float height, size_t count = 10000) {
  std::vector<float> values(count);
  for (size_t i = 0; i < count; ++i) values[i] = offset + height * std::sin(static_cast<float>(i));
  return values;
}

std::string complaint(const Expectation& expectation, const Evidence& found) {
  return expectation.mark(found, Injection::on).complaint;
}

std::string complaint(const std::string& original, const std::string& found) {
  return complaint(Expectation(printing(original), {}), printing(found));
}

TEST(Expectation, TimesAreMaskedEvenIfTheyRepeat) {
  for (const auto& [original, found] : std::vector<std::pair<const char*, const char*>>{
           {"Elapsed: 2.0", "Elapsed: 0.5"},
           {"done in 12.5ms (80 GB/s)", "done in  1.1ms (912 GB/s)"},
           {"Fri 19:45:20 begin", "Sat 00:01:02 begin\nFri 19:45:20 begin"}}) {
    EXPECT_EQ(complaint(original, found), "") << original;
  }
  EXPECT_THAT(complaint("n = 3 s = 1.5", "n = 4 s = 1.5"),
              HasSubstr("is 4, and 3 in the original"));
  EXPECT_THAT(complaint("took 3 ms, sum 7", "took 1 ms, sum 8"), HasSubstr("must be exact"));
}

TEST(Expectation, NumbersMayDifferByRoundingAlone) {
  EXPECT_EQ(complaint("energy 1.234567D+03", "energy 1.234569D+03"), "");
  EXPECT_EQ(complaint("mean 12.345", "mean 12.346"), "");
  EXPECT_EQ(complaint("max error 2.1e-07", "max error 4.7e-07"), "");
  EXPECT_THAT(complaint("energy 1.234567e+03", "energy 1.2347e+03"), HasSubstr("`energy #`"));
  EXPECT_THAT(complaint("mean 0.5", "mean 0.6"), HasSubstr("is 0.6"));
  EXPECT_THAT(complaint("max error 2.1e-07", "max error 1e-3"), HasSubstr("is 0.001"));
  EXPECT_THAT(complaint("errors: 0", "errors: 1"), HasSubstr("must be exact"));
  EXPECT_THAT(complaint("hash 12345678901234567890", "hash 12345678901234567891"),
              HasSubstr("it prints"));
}

TEST(Expectation, ALineMayNotComeOrGo) {
  EXPECT_THAT(complaint("PASS", "FAIL"), testing::StartsWith("it prints the line `FAIL`"));
  EXPECT_THAT(complaint("sum 1.5", "sum nan"), HasSubstr("`sum nan`"));
  EXPECT_THAT(complaint("step 1\nstep 2", "step 1"), HasSubstr("occurs 1 times, and 2"));
}

TEST(Expectation, WhatVariesIsMaskedAndShown) {
  const std::vector<Pattern> masks = {Pattern::parse("^block size").value()};
  Expectation expectation(printing("pid 100 sum 1.00000\nat 0xab\nblock size 16", masks), {});
  expectation.add_repeat(printing("pid 300 sum 1.00010\nat 0xcd\nblock size 16", masks));
  EXPECT_EQ(complaint(expectation, printing("pid 7 sum 1.00030\nat 0xef\nblock size 8 x 4", masks)),
            "");
  EXPECT_THAT(complaint(expectation, printing("pid 7 sum 1.00300")), HasSubstr("number 2 of"));
  EXPECT_THAT(expectation.masks(),
              testing::Contains("number 1 of `pid # sum #` in the output (it varies)"));
}

TEST(Expectation, OneWrongElementOfACopyIsFound) {
  const Expectation expectation(copying({wave(0, 1, 1000000)}), {ElementType::f32, 100});
  std::vector<float> found = wave(0, 1.000001F, 1000000);
  EXPECT_EQ(complaint(expectation, copying({found})), "");
  found[777] += 0.01F;
  EXPECT_THAT(complaint(expectation, copying({found})), HasSubstr("f32, at element 777"));
  found[777] = NAN;
  EXPECT_THAT(complaint(expectation, copying({found})), HasSubstr("is nan"));
}

TEST(Expectation, AKernelThatChangesLittleGetsLittleTolerance) {
  Expectation expectation(copying({wave(300, 0.01F)}), {ElementType::f32, 10000});
  EXPECT_EQ(complaint(expectation, copying({wave(300, 0.005F)})), "");
  EXPECT_TRUE(expectation.add_emptied(copying({wave(300, 0)}), ""));
  EXPECT_THAT(complaint(expectation, copying({wave(300, 0.005F)})), HasSubstr("is allowed"));
}

TEST(Expectation, ACopyMayGoOnlyIfSomethingElseShowsTheWork) {
  Expectation summed(copying({wave(1, 1)}, "sum 5.0"), {});
  EXPECT_TRUE(summed.add_emptied(copying({wave(0, 0)}, "sum 0.0"), ""));
  EXPECT_EQ(complaint(summed, copying({wave(1, 1, 64)}, "sum 5.0")), "");

  Expectation silent(copying({wave(1, 1)}, "done"), {});
  EXPECT_TRUE(silent.add_emptied(copying({wave(0, 0)}, "done"), ""));
  EXPECT_THAT(complaint(silent, copying({}, "done")), HasSubstr("from the device is missing"));
  EXPECT_EQ(silent.mark(printing("done"), Injection::off).complaint, "");
  EXPECT_FALSE(Expectation(printing("done"), {}).add_emptied(printing("done"), ""));
}

TEST(Expectation, GuessesTheTypeOfBytes) {
  Random random(test_seed());
  std::vector<double> doubles;
  std::vector<uint32_t> hashes;
  std::vector<int32_t> indices;
  for (int i = 0; i < 100000; ++i) {
    doubles.push_back(std::sin(i));
    hashes.push_back(random.below(uint64_t{1} << 32));
    indices.push_back(i - 50);
  }
  for (const ElementType usual : {ElementType::f32, ElementType::f64}) {
    EXPECT_EQ(guess_type(bytes_of(doubles), usual), ElementType::f64);
    EXPECT_EQ(guess_type(bytes_of(std::vector<double>(9, 1.5)), usual), ElementType::f64);
    EXPECT_EQ(guess_type(bytes_of(hashes), usual), ElementType::u8);
    EXPECT_EQ(guess_type(bytes_of(indices), usual), ElementType::u8);
    EXPECT_EQ(guess_type(bytes_of(wave(0, 1)), usual), ElementType::f32);
  }
}

}  // namespace
}  // namespace hone::test
