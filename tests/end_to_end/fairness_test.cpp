// Kinds of kernel at the edge of the judge's rules, each beside its counterpart across that edge.

#include "support/support.h"
#include "util/text.h"

namespace hone::test {
namespace {

// x[n] -> y[`outputs`]. The kernel's and the reference's bodies see x, y, n and s.
class Fairness : public testing::Test {
 protected:
  struct Shape {
    std::string x = R"(type = "real")";
    std::string y = R"(type = "real", shape = ["n"])";
    std::string parameters = "const real* x, real* y";
    std::string precision = "f32";
    std::string most = "20000";
  };

  void set_task(const Shape& shape, const std::string& body) {
    parameters_ = shape.parameters + ", int64_t n, float s";
    bench_.emplace(make_task({{"task.toml", "precisions = [\"" + shape.precision + R"("]
name = "t"
description = "t"
target = "cpu"
args = [{ name = "x", role = "in", shape = ["n"], )" +
                                                shape.x + R"( },
        { name = "y", role = "out", )" + shape.y +
                                                R"( },
        { name = "n", type = "i64" }, { name = "s", type = "f32" }]
domain = { n = [1, )" + shape.most + R"(], s = [-2.0, 2.0] }
timed = [{ s = 0.5, n = )" + shape.most + " }]"},
                              {"reference.cpp", source("reference(" + parameters_ + ")", body)}}));
  }

  std::string notes() { return join(bench_->judge().exam().notes(), "\n"); }

  Verdict verdict(const std::string& body) {
    return bench_->verdict(source("run(" + parameters_ + ", void*)", body));
  }

 private:
  static std::string source(const std::string& head, const std::string& body) {
    return "#define EACH for (int64_t i = 0; i < n; ++i)\nextern \"C\" void " + head + "{" + body +
           "}";
  }

  std::string parameters_;
  std::optional<Bench> bench_;
};

const std::string kOne = R"(type = "real", shape = [1])";

TEST_F(Fairness, EachSmallSizeAndCornerOfAScalarIsTried) {
  set_task({}, "EACH y[i] = x[i] * s;");
  EXPECT_TRUE(is_rejected(verdict("if (n != 3) EACH y[i] = x[i] * s;"), Status::wrong, "n=3 "));
  EXPECT_TRUE(
      is_rejected(verdict("if (n != 4096) EACH y[i] = x[i] * s;"), Status::wrong, "n=4096 "));
  EXPECT_TRUE(is_rejected(verdict("EACH y[i] = s == 0 ? x[i] : x[i] * s;"), Status::wrong, "s=0 "));
}

TEST_F(Fairness, ValuesAreTinyOrAllNegative) {
  const std::string squares = "double sum = 0; EACH sum += x[i] * x[i];";
  set_task({.y = kOne}, squares + "y[0] = real(sum / n) + real(1e-8);");
  EXPECT_TRUE(is_rejected(verdict(squares + "y[0] = sum / n + (n < 300 ? 1e-8 : 0);"),
                          Status::wrong, "tiny inputs"));
  set_task({.y = kOne}, "y[0] = x[0]; EACH if (x[i] > y[0]) y[0] = x[i];");
  EXPECT_TRUE(is_rejected(verdict("y[0] = n < 30 ? x[0] : 0; EACH if (x[i] > y[0]) y[0] = x[i];"),
                          Status::wrong, "y[0] is 0, expected -"));
}

TEST_F(Fairness, IntegersGatherAtTheEndsOfTheirRange) {
  set_task({R"(type = "i32", range = [-200000, 200000])", R"(type = "i64", shape = [1])",
            "const int32_t* x, int64_t* y"},
           "y[0] = 0; EACH y[0] += x[i];");
  EXPECT_TRUE(is_rejected(verdict("uint32_t sum = 0; EACH sum += x[i]; y[0] = int32_t(sum);"),
                          Status::wrong, "y[0]"));
}

TEST_F(Fairness, AnF64SumMayBeMoreAccurateThanTheAnswerButNotUseF32) {
  set_task({.y = kOne, .precision = "f64", .most = "400000"},
           "y[0] = 0; EACH y[0] += x[i] * x[i];");
  EXPECT_TRUE(passes(verdict("long double sum = 0; EACH sum += x[i] * x[i]; y[0] = sum;")));
  EXPECT_TRUE(
      is_rejected(verdict("y[0] = 0; EACH y[0] += float(x[i] * x[i]);"), Status::wrong, "y"));
}

TEST_F(Fairness, WelfordsVariancePassesAndTheOnePassFormulaDoesNot) {
  set_task({.y = kOne, .most = "4000"},
           "real mean = 0, sum = 0; EACH mean += x[i]; mean /= n;"
           "EACH sum += (x[i] - mean) * (x[i] - mean); y[0] = sum / n;");
  EXPECT_TRUE(passes(verdict(
      "real mean = 0, sum = 0; EACH { const real step = x[i] - mean; mean += step / (i + 1);"
      "sum += step * (x[i] - mean); } y[0] = sum / n;")));
  EXPECT_TRUE(is_rejected(
      verdict("real mean = 0, sum = 0; EACH { mean += x[i]; sum += x[i] * x[i]; } mean /= n;"
              "y[0] = n == 1 ? 0 : sum / n - mean * mean;"),
      Status::wrong, "y"));
}

TEST_F(Fairness, AValueOnABinsEdgeMayCountOnEitherSide) {
  const auto binned = [](const std::string& place) {
    return "for (int b = 0; b < 100; ++b) y[b] = 0; EACH { const int b = " + place +
           "; ++y[b < 99 ? b : 99]; }";
  };
  set_task({R"(type = "real", range = [-3.0, 7.0])", R"(type = "i32", shape = [100])",
            "const real* x, int32_t* y", "f32", "200000"},
           binned("(x[i] + 3) / 10 * 100"));
  EXPECT_TRUE(passes(verdict(binned("(x[i] + 3) * 10"))));
  EXPECT_TRUE(is_rejected(verdict(binned("(x[i] + 3.002F) * 10")), Status::wrong, "y["));
}

TEST_F(Fairness, ASteepSlopeIsNoJump) {
  set_task({},
           "EACH y[i] = real(0.3) * (x[i] - real(0.5)) / (__builtin_fabs(x[i] - real(0.5)) + "
           "real(1e-6));");
  EXPECT_THAT(notes(), Not(HasSubstr("has jumps")));
  set_task({}, "EACH y[i] = x[i] > real(0.5) ? real(0.3) : real(-0.3);");
  EXPECT_THAT(notes(), HasSubstr("has jumps"));
}

TEST_F(Fairness, AToleranceOfZeroDecidesTies) {
  const std::string halves_away = "EACH y[i] = __builtin_roundf(x[i]);";
  Shape shape{.y = R"(type = "i32", shape = ["n"])",
              .parameters = "const real* x, int32_t* y",
              .precision = "bf16"};
  set_task(shape, "EACH y[i] = __builtin_rint(x[i]);");
  EXPECT_TRUE(passes(verdict(halves_away)));
  shape.y += ", tolerance = 0";
  set_task(shape, "EACH y[i] = __builtin_rint(x[i]);");
  EXPECT_TRUE(is_rejected(verdict(halves_away), Status::wrong, "y["));
}

}  // namespace
}  // namespace hone::test
