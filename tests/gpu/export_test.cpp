#include "support/export_test.h"

#include <iostream>

#include "gpu/gpu_test.h"

namespace hone::test {
namespace {

constexpr const char* kTwoPrecisions = R"(["f32", "bf16"])";

class CudaExport : public GpuTest, protected ExportFolder {};

TEST_F(CudaExport, TwoExportsRunInOneProgram) {
  ASSERT_EQ(export_as("cuda", "tasks/science/transpose", "lib", "first").status, 0);
  ASSERT_EQ(export_as("cuda", transpose(kTwoPrecisions), "lib").status, 0);
  // Without CMake, by the line on top of each source.
  Machine machine(Target::cuda);
  const std::string nvcc = machine.builder().toolchain().require_cuda().nvcc.program;
  std::vector<std::string> link = {nvcc, "-Ilib", "main.cpp", "-o", "user"};
  for (const std::string stem : {"first", "transpose_f32", "transpose_bf16"}) {
    const std::string line = first_line(text("lib/" + stem + ".cu"));
    auto words = split_words(replace_all(line.substr(3), "XX", machine.builder().architecture()));
    words.front() = nvcc;
    words.back().insert(0, "lib/");
    run(words);
    link.push_back(stem + ".o");
  }
  write_file(path("main.cpp"), read_text_or_throw(data("use_transpose.cpp.txt")));
  run(link);
  EXPECT_THAT(run({path("user")}),
              testing::EndsWith("rows <= 16384\nok, 0 wrong\nok, 0 wrong\nok, 0 wrong\n"));
}

TEST_F(CudaExport, TheOperatorFollowsTheStreamCompilesAndPassesOpcheck) {
  if (!has_torch()) GTEST_SKIP() << kNeedsTorch;
  ASSERT_EQ(export_as("torch", transpose(kTwoPrecisions), "package").status, 0);
  install("package");
  EXPECT_THAT(run({python(), data("use_transpose.py")}), HasSubstr("all is well"));
}

TEST_F(CudaExport, TheExampleModuleBecomesAnOperatorThatMatchesIt) {
  if (!has_torch()) GTEST_SKIP() << kNeedsTorch;
  const fs::path example = fs::absolute("examples/pytorch_module");
  const Ran drafted = run_hone_on_gpu({"init", path("block"), "--from", example / "model.py"});
  ASSERT_EQ(drafted.status, 0) << drafted.err;
  fs::copy(example / "kernel.cu", path("block"));
  const Ran tuned = run_hone_on_gpu({"optimize", path("block"), "--out", path("run")});
  ASSERT_EQ(tuned.status, 0) << tuned.err;
  std::cout << tuned.out;
  ASSERT_EQ(export_as("torch", path("run"), "package", "block").status, 0);
  install("package");
  fs::copy(example / "model.py", path("site"));
  EXPECT_THAT(run({python(), data("use_block.py")}), HasSubstr("all is well"));
}

TEST_F(CudaExport, TheSubmissionRuns) {
  if (!has_torch()) GTEST_SKIP() << kNeedsTorch;
  ASSERT_EQ(export_as("gpumode", transpose(R"(["bf16"])"), "site/submission.py").status, 0);
  EXPECT_THAT(lower_case(text("site/submission.py")), Not(HasSubstr("stream")));
  EXPECT_THAT(run({python(), data("use_submission.py")}), HasSubstr("all is well"));
}

}  // namespace
}  // namespace hone::test
