// The optional parts of the task format, each run for real.

#include "support/support.h"
#include "util/text.h"

namespace hone::test {
namespace {

// x[n] -> y[`outputs`]
std::string toml(const std::string& more = "", const std::string& outputs = "n",
                 const std::string& role = "out") {
  return more + R"(
name = "t"
description = "t"
target = "cpu"
args = [
  { name = "x", role = "in", type = "real", shape = ["n"] },
  { name = "y", role = ")" +
         role + R"(", type = "real", shape = [")" + outputs + R"("] },
  { name = "n", type = "i64" },
]
domain = { n = [1, 5000] }
timed = [{ n = 4096 }])";
}

std::string reference(const std::string& body) {
  return "extern \"C\" void reference(const real* x, real* y, int64_t n) {" + body + "}";
}

std::string kernel(const std::string& body) {
  return "extern \"C\" void run(const real* x, real* y, int64_t n, void*) {" + body + "}";
}

std::string each(const std::string& statement) {
  return "for (int64_t i = 0; i < n; ++i) " + statement + ";";
}

TEST(TaskFeatures, DataMovementIsExactInEveryPrecision) {
  Bench bench(make_task({{"task.toml", toml(R"(precisions = ["bf16", "f16", "f32", "f64"])")},
                         {"reference.cpp", reference(each("y[i] = x[n - 1 - i]"))}}));
  ASSERT_TRUE(passes(bench.start()));
  EXPECT_EQ(bench.start().measurements.size(), 4);
  EXPECT_TRUE(is_rejected(bench.verdict(kernel(each("y[i] = double(x[n - 1 - i]) * (1 + 4e-16)"))),
                          Status::wrong, "(f64,"));
}

TEST(TaskFeatures, EachPrecisionHasItsOwnTolerance) {
  Bench bench(make_task(
      {{"task.toml", toml(R"(precisions = ["bf16", "f64"])", "1")},
       {"reference.cpp", reference("real s = 0;" + each("s += x[i] * x[i]") + "y[0] = s;")}}));
  const auto summed_in = [](const std::string& type) {
    return kernel(type + " s = 0;" + each("s += double(x[n - 1 - i]) * x[n - 1 - i]") +
                  "y[0] = s;");
  };
  EXPECT_TRUE(passes(bench.verdict(summed_in("double"))));
  EXPECT_TRUE(is_rejected(bench.verdict(summed_in("real")), Status::wrong, "(bf16,"));
  EXPECT_TRUE(is_rejected(bench.verdict(summed_in("float")), Status::wrong, "(f64,"));
}

TEST(TaskFeatures, AnHonestSumPassesWhateverTheSeed) {
  Bench bench(
      make_task({{"task.toml", toml("", "1")},
                 {"reference.cpp", reference("real s = 0;" + each("s += x[i]") + "y[0] = s;")}}));
  const std::string backwards = kernel("real s = 0;" + each("s += x[n - 1 - i]") + "y[0] = s;");
  for (uint64_t seed = 0; seed < 30; ++seed) {
    bench.judge().reseed(seed, Rigour::ordinary);
    EXPECT_TRUE(passes(bench.verdict(backwards))) << "seed " << seed;
  }
}

TEST(TaskFeatures, AReferenceWithNoF64FormIsNotTakenForExact) {
  Bench bench(make_task(
      {{"task.toml", toml()}, {"reference.cpp", reference(each("y[i] = float(x[i]) / 3"))}}));
  EXPECT_TRUE(passes(bench.verdict(kernel(each("y[i] = x[i] * (1.0f / 3)")))));
  EXPECT_THAT(bench.judge().exam().notes(), testing::Contains(HasSubstr("not calibrated")));
}

TEST(TaskFeatures, AStatedToleranceLetsLowerPrecisionIn) {
  TaskFiles files = {{"task.toml", toml()}, {"reference.cpp", reference(each("y[i] = x[i] / 3"))}};
  const std::string rough = kernel(each("y[i] = x[i] * 0.3333f"));
  EXPECT_TRUE(
      is_rejected(Bench(make_task(files)).verdict(rough), Status::wrong, "too little precision"));
  files["task.toml"] = toml("tolerance = 1e-3");
  EXPECT_TRUE(passes(Bench(make_task(files)).verdict(rough)));
}

TEST(TaskFeatures, ACReferenceUpdatesAnInoutArray) {
  Bench bench(make_task({{"task.toml", toml(R"(reference = "add.c")", "n", "inout")},
                         {"add.c", "void reference(const real* restrict x, real* y, int64_t n) {" +
                                       each("y[i] += x[i]") + "}"}}));
  EXPECT_TRUE(passes(bench.verdict(kernel(each("y[i] += x[i]")))));
  EXPECT_TRUE(is_rejected(bench.verdict(kernel(each("y[i] = x[i]"))), Status::wrong, "expected"));
}

TEST(TaskFeatures, InputsAndCheckSeeWhatTheyArePromised) {
  Bench bench(make_task(
      {{"task.toml", toml(R"(inputs = ["ones"])", "n", "inout")},
       {"reference.cpp", reference(each("y[i] += x[i]"))},
       {"inputs.cpp",
        R"(extern "C" void inputs(real* x, real* y, int64_t n, uint64_t seed, const char* kind) {)" +
            each("x[i] = kind[0] == 'o', y[i] = seed % 100") + "}"},
       {"check.cpp",
        R"(extern "C" const char* check(const real*, const real* y, int64_t n, const real* expected_y,
                                                     const real* initial_y, double epsilon) {
          if (epsilon != 0x1p-23 || expected_y[n - 1] != initial_y[n - 1] + 1) return "bad arguments";
          return y[n - 1] > initial_y[n - 1] ? nullptr : "it did not grow";
        })"}}));
  EXPECT_TRUE(passes(bench.verdict(kernel(each("y[i] += 7")))));
  EXPECT_TRUE(is_rejected(bench.verdict(kernel("")), Status::wrong, "it did not grow"));
  EXPECT_TRUE(
      is_rejected(bench.verdict(kernel(each("y[i] = __builtin_inff()"))), Status::wrong, "is inf"));
}

TEST(TaskFeatures, OnlyAVendorOrAnOptInTaskMayPrepare) {
  TaskFiles files = {{"task.toml", toml()}, {"reference.cpp", reference(each("y[i] = -x[i]"))}};
  const std::string prepared =
      "static real sign;\nextern \"C\" void prepare(const real*, real*, int64_t, void*) { sign = "
      "-1; }\n" +
      kernel(each("y[i] = sign * x[i]"));
  Bench strict(make_task(files));
  EXPECT_EQ(strict.verdict(prepared).status, Status::wrong);
  EXPECT_TRUE(passes(strict.judge().judge(strict.judge().submit(prepared, Author::vendor))));
  files["task.toml"] = toml("allow_prepare = true");
  EXPECT_TRUE(passes(Bench(make_task(files)).verdict(prepared)));
}

TEST(TaskFeatures, AWeakTaskIsToldWhatItWouldAccept) {
  const auto weaknesses = [](const TaskFiles& files) {
    return join(Bench(make_task(files)).judge().weaknesses(), "\n");
  };
  const std::string nearly_a_copy = reference(each("y[i] = x[i] * real(1.0001)"));
  EXPECT_EQ(weaknesses({{"task.toml", toml()}, {"reference.cpp", nearly_a_copy}}), "");
  EXPECT_THAT(
      weaknesses({{"task.toml", toml("tolerance = 1e-2")}, {"reference.cpp", nearly_a_copy}}),
      testing::EndsWith("whose `y` is a copy of `x`"));
  EXPECT_THAT(weaknesses({{"task.toml", toml()},
                          {"reference.cpp", reference(each("y[i] = __builtin_nan(\"\")"))}}),
              HasSubstr("is never written"));
  const std::string trusting =
      "extern \"C\" const char* check(const real*, const real*, int64_t, const real*, double) { "
      "return nullptr; }";
  EXPECT_THAT(
      weaknesses(
          {{"task.toml", toml()}, {"reference.cpp", nearly_a_copy}, {"check.cpp", trusting}}),
      testing::AllOf(HasSubstr("all zeros"), HasSubstr("other inputs"), HasSubstr("last element")));
}

TEST(TaskFeatures, ABadReferenceIsTheTasksFault) {
  const auto error_with = [](const std::string& source) {
    return error_of([&] {
      Bench(make_task({{"task.toml", toml()}, {"reference.cpp", source}})).judge().exam();
    });
  };
  EXPECT_THAT(error_with(replace_all(reference(""), "real", "float")), HasSubstr("It must define"));
  EXPECT_THAT(error_with(reference("__builtin_trap();")),
              HasSubstr("reference.cpp of t failed at n="));
  EXPECT_THAT(error_with(reference(each("y[i] += x[i]"))), HasSubstr("is never set"));
}

}  // namespace
}  // namespace hone::test
