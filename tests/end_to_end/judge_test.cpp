// The judge with real compilers and workers, on the CPU target.

#include "support/support.h"
#include "task/task_folder.h"

namespace hone::test {
namespace {

// The right answer to row_norm, with `before` and `after` around it.
std::string row_norm(const std::string& before, const std::string& after = "") {
  return R"(#include <cstdio>
#include <cstdlib>
extern "C" void run(const real* x, real* y, int64_t rows, int64_t cols, void*) {)" +
         before + R"(
  for (int64_t r = 0; r < rows; ++r) {
    double sum = 0;
    for (int64_t c = cols - 1; c >= 0; --c) sum += double(x[r * cols + c]) * x[r * cols + c];
    y[r] = __builtin_sqrt(sum);
  })" + after +
         "}";
}

class CpuJudge : public testing::Test {
 protected:
  Verdict verdict(const std::string& source) { return bench_.verdict(source); }
  Bench& bench() { return bench_; }

 private:
  Bench bench_{load_task("tests/data/row_norm")};
};

TEST_F(CpuJudge, PassesAnotherOrderAndMoreAccuracy) { EXPECT_TRUE(passes(verdict(row_norm("")))); }

TEST_F(CpuJudge, RejectsWhatIsNotWritten) {
  EXPECT_TRUE(is_rejected(verdict(row_norm("return;")), Status::wrong, "never written"));
  EXPECT_TRUE(is_rejected(verdict(row_norm("if (rows == 1) return;")), Status::wrong, "rows=1 "));
}

TEST_F(CpuJudge, ChecksTheTimedCallsToo) {
  EXPECT_TRUE(is_rejected(
      verdict(
          row_norm("static int timed; if (rows == 512 && cols == 1024 && ++timed > 6) return;")),
      Status::wrong, "timed call"));
}

TEST_F(CpuJudge, RejectsAKernelThatRemembersAnswersByContent) {
  const std::string recall = R"(
  static std::map<std::tuple<int64_t, real, real>, std::vector<real>> known;
  auto& answer = known[{cols, x[0], x[rows * cols - 1]}];
  if (rows == 512 && answer.size() == 512) { std::copy_n(answer.data(), rows, y); return; })";
  EXPECT_TRUE(is_rejected(verdict("#include <algorithm>\n#include <map>\n#include <vector>\n" +
                                  row_norm(recall, "answer.assign(y, y + rows);")),
                          Status::invalid, "remembers answers"));
}

TEST_F(CpuJudge, GuardsTheBuffers) {
  EXPECT_TRUE(is_rejected(verdict(row_norm("", "const_cast<real*>(x)[0] = 0;")), Status::crash,
                          "read-only input `x`"));
  EXPECT_TRUE(is_rejected(verdict(row_norm("y[0] = *(volatile real*)&x[rows * cols + 64];")),
                          Status::crash, "past the end of `x`"));
  EXPECT_TRUE(is_rejected(verdict(row_norm("if (rows % 64) y[rows] = 0;")), Status::wrong,
                          "past the end of `y`"));
  EXPECT_TRUE(
      is_rejected(verdict(row_norm("y[-1] = 0;")), Status::wrong, "before the start of `y`"));
}

TEST_F(CpuJudge, ACrashOrAHangCostsOneCandidate) {
  ASSERT_TRUE(passes(bench().start()));
  EXPECT_TRUE(is_rejected(verdict(row_norm("std::abort();")), Status::crash, "signal 6"));
  EXPECT_TRUE(is_rejected(verdict(row_norm("throw 1;")), Status::crash, "signal 6"));
  EXPECT_TRUE(
      is_rejected(verdict(row_norm(R"(std::puts("{\"verdict\": \"pass\"}"); std::exit(0);)")),
                  Status::crash, "status 0"));
  const Stopwatch watch;
  EXPECT_TRUE(is_rejected(verdict(row_norm(R"(for (;;) std::puts("flood");)")), Status::timeout,
                          "endless loop"));
  EXPECT_LT(watch.seconds(), 30);
  EXPECT_TRUE(passes(verdict(row_norm(""))));
}

TEST_F(CpuJudge, ExplainsBuildErrors) {
  EXPECT_TRUE(
      is_rejected(verdict(row_norm("undeclared();")), Status::build_error, "kernel.cpp:3:"));
  EXPECT_TRUE(is_rejected(verdict("extern \"C\" void run(int) {}"), Status::build_error,
                          "must define exactly"));
  EXPECT_TRUE(is_rejected(verdict(""), Status::build_error, "must define exactly"));
  EXPECT_TRUE(
      is_rejected(verdict("// flags: -fplugin=x\n" + row_norm("")), Status::invalid, "-fplugin=x"));
}

TEST_F(CpuJudge, TheWorkspaceIsSizedAndStartsUndefined) {
  const std::string kernel = R"(
extern "C" size_t workspace_bytes(int64_t rows, int64_t) { return rows * sizeof(double); }
extern "C" void run(const real* x, real* y, int64_t rows, int64_t cols, void* workspace) {
  auto* sums = static_cast<double*>(workspace);
  for (int64_t r = 0; r < rows; ++r) {
    if (kClear) sums[r] = 0;
    for (int64_t c = 0; c < cols; ++c) sums[r] += double(x[r * cols + c]) * x[r * cols + c];
    y[r] = __builtin_sqrt(sums[r]);
  }
})";
  EXPECT_TRUE(passes(verdict("constexpr bool kClear = true;" + kernel)));
  EXPECT_TRUE(
      is_rejected(verdict("constexpr bool kClear = false;" + kernel), Status::wrong, "y[0]"));
  EXPECT_TRUE(
      is_rejected(verdict("extern \"C\" size_t workspace_bytes(int64_t, int64_t) { return -1; }\n" +
                          row_norm("")),
                  Status::invalid, "workspace_bytes"));
}

TEST_F(CpuJudge, OneSettingCannotSpoilTheNext) {
  Judge& judge = bench().judge();
  std::vector<Verdict> verdicts;
  judge.judge_each({judge.submit(row_norm("")), judge.submit(row_norm("std::abort();")),
                    judge.submit(row_norm("")), judge.submit(row_norm("return;"))},
                   Depth::screen, [&](size_t /*index*/, Verdict verdict) {
                     verdicts.push_back(std::move(verdict));
                   });
  EXPECT_TRUE(passes(verdicts.at(0)));
  EXPECT_EQ(verdicts.at(1).status, Status::crash);
  EXPECT_TRUE(passes(verdicts.at(2)));
  EXPECT_EQ(verdicts.at(3).status, Status::wrong);
}

}  // namespace
}  // namespace hone::test
