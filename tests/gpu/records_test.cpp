// What the record kernels promise beyond the judge's verdict on this card.

#include <iostream>

#include "gpu/gpu_test.h"
#include "support/export_test.h"

namespace hone::test {
namespace {

class Records : public GpuTest, protected ExportFolder {
 protected:
  // Builds the code that cards other than Hopper get.
  static Verdict verdict_without_hopper(Task task) {
    Bench bench(std::move(task));
    return bench.verdict("#undef __CUDA_ARCH_FEAT_SM90_ALL\n" + *bench.task().kernel_file("best"));
  }

  void expect_conv2d_meets_the_boards_rule(const std::string& kernel, const std::string& against) {
    const fs::path task = "tasks/gpumode/conv2d";
    const Ran exported = run_hone({"export", task, "--kernel", task / kernel, "--as", "gpumode",
                                   "--out", path("site/submission.py")});
    ASSERT_EQ(exported.status, 0) << exported.err;
    const std::string printed = run({python(), data("use_conv2d.py"), against});
    std::cout << printed;
    EXPECT_THAT(printed, HasSubstr("all is well"));
  }
};

TEST_F(Records, MatmulPassesWithoutHopper) {
  EXPECT_TRUE(
      passes(verdict_without_hopper(science_task("matmul", {{"m", 512}, {"n", 512}, {"k", 512}}))));
}

TEST_F(Records, Conv2dPassesWithoutHopper) {
  Task task = load_task("tasks/gpumode/conv2d");
  task.timed.resize(1);
  task.timed[0].integers = {{"size", 128}, {"taps", 32}, {"channels", 72}, {"batch", 1}};
  EXPECT_TRUE(passes(verdict_without_hopper(std::move(task))));
}

TEST_F(Records, TheFourierConv2dIsCloseToTheExactAnswer) {
  if (!has_torch()) GTEST_SKIP() << kNeedsTorch;
  expect_conv2d_meets_the_boards_rule("best.cu", "float64");
}

TEST_F(Records, TheDirectConv2dIsCloseToPyTorch) {
  if (!has_torch()) GTEST_SKIP() << kNeedsTorch;
  expect_conv2d_meets_the_boards_rule("direct.cu", "float32");
}

}  // namespace
}  // namespace hone::test
