#include "support/export_test.h"

#include "util/json.h"

namespace hone::test {
namespace {

class UsingAnExport : public testing::Test, protected ExportFolder {};

TEST_F(UsingAnExport, SaysWhatARunRestsOnAndRefusesOneWithNoResult) {
  TaskFiles files = load_task("tests/data/sleepy").files;
  files["kernel.cpp"] = replace_all(files["kernel.cpp"], "3000;", "3000;  // tune: 0, 3000");
  write_task(path("task"), files);
  ASSERT_EQ(run_hone({"optimize", path("task"), "--out", path("run")}).status, 0);
  Json result = Json::parse(text("run/result.json"));

  const Ran ran = run_hone({"export", path("run"), "--as", "cuda"});
  EXPECT_THAT(ran.out, testing::StartsWith("Confirmed ")) << ran.err;
  EXPECT_THAT(ran.out, HasSubstr(result["device"].get<std::string>()));
  EXPECT_THAT(text("run/export/sleepy-cuda/sleepy.h"), HasSubstr("//   1 <= n <= 5000\n"));
  EXPECT_THAT(text("run/export/sleepy-cuda/sleepy.cpp"), HasSubstr("kNap = 0;"));

  write_file(path("run/best.cpp"), replace_all(text("run/best.cpp"), "kNap = 0", "kNap = 1"));
  EXPECT_THAT(export_as("cuda", path("run"), "edited").out, HasSubstr("changed after the run"));

  result.update({{"verdict", "wrong"}, {"reason", "y differs"}});
  write_file(path("run/result.json"), to_line(result));
  expect_refusal(export_as("cuda", path("run"), "out"), "wrong (y differs)");
  write_file(path("run/result.json"), "{");
  expect_refusal(export_as("cuda", path("run"), "out"), "result.json is damaged");
  fs::remove(path("run/result.json"));
  expect_refusal(export_as("cuda", path("run"), "out"), "is not finished");
  EXPECT_FALSE(fs::exists(path("out")));
}

TEST_F(UsingAnExport, TwoCpuExportsOfTwoPrecisionsRunInOneProgram) {
  ASSERT_EQ(export_as("cuda", data("steps"), "lib", "first").status, 0);
  ASSERT_EQ(export_as("cuda", data("steps"), "lib", "second").status, 0);
  EXPECT_EQ(run_program("use_steps.cpp.txt", {"first", "second"}),
            "ok 1 3 1205 2\nok 1 3 1205 2\nok 1 3 1205 2\nok 1 3 1205 2\n"
            "56 bytes\n"
            "outside the checked domain, which needs 1 <= rows <= 100\n"
            "outside the checked domain, which needs lambda = 0.1\n"
            "outside the checked domain, which needs step <= cols && is_pow2(step)\n"
            "x is not aligned to 256 bytes\n"
            "the workspace is null, and this kernel needs one\n");
}

TEST_F(UsingAnExport, TwoCudaExportsLinkIntoOneProgram) {
  if (!Toolchain::detect().cuda) GTEST_SKIP() << "needs nvcc";
  architecture = "90a";
  ASSERT_EQ(export_as("cuda", "tasks/science/transpose", "lib", "first").status, 0);
  ASSERT_EQ(export_as("cuda", transpose(R"(["f32", "bf16"])"), "lib").status, 0);
  EXPECT_THAT(run_program("use_transpose.cpp.txt", {"first", "transpose"}),
              HasSubstr("1 <= rows <= 16384"));
}

TEST_F(UsingAnExport, AFunctionMayHaveTheNameOfItsKernel) {
  const auto cuda = Toolchain::detect().cuda;
  if (!cuda) GTEST_SKIP() << "needs nvcc";
  ASSERT_EQ(export_as("cuda", transpose(R"(["bf16"])"), "lib").status, 0);
  run({cuda->nvcc.program, "-c", "lib/transpose.cu"});
  EXPECT_THAT(run({"nm", "transpose.o"}), HasSubstr(" T transpose\n"));
}

TEST_F(UsingAnExport, TheOperatorIsRightChecksItsArgumentsCompilesAndPassesOpcheck) {
  if (!has_torch()) GTEST_SKIP() << kNeedsTorch;
  ASSERT_EQ(export_as("torch", data("steps"), "package").status, 0);
  install("package");
  EXPECT_THAT(run({python(), data("use_steps.py")}), HasSubstr("all is well"));
}

TEST_F(UsingAnExport, TheSubmissionBuildsAndReachesItsOperator) {
  if (!has_torch()) GTEST_SKIP() << kNeedsTorch;
  const auto cuda = Toolchain::detect().cuda;
  if (!cuda) GTEST_SKIP() << "needs nvcc";
  ASSERT_EQ(export_as("gpumode", transpose(R"(["bf16"])"), "submission.py").status, 0);
  EXPECT_THAT(run({python(), data("build_submission.py"), "submission.py", cuda->nvcc.program}),
              HasSubstr("a is on cpu, but must be on cuda"));
}

}  // namespace
}  // namespace hone::test
