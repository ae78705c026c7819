#include "support/support.h"
#include "task/task_folder.h"
#include "util/text.h"

namespace hone::test {
namespace {

// A CUDA task's reference, inputs and check are plain C++, so the CPU can try them.
Task on_cpu(const std::string& name, const Integers& timed) {
  Task task = load_task("tasks/" + name);
  task.precisions = {ElementType::f32};
  task.target = Target::cpu;
  task.timed.resize(1);
  task.timed[0].integers = timed;
  for (auto& [scalar, domain] : task.integer_domain)
    domain.high = std::min<int64_t>(domain.high, 300);
  return task;
}

TEST(ShippedTasks, EachScienceReferencePassesItsOwnExam) {
  EXPECT_TRUE(passes(Bench(on_cpu("science/transpose", {{"rows", 64}, {"cols", 64}})).start()));
  EXPECT_TRUE(passes(Bench(on_cpu("science/matmul", {{"m", 64}, {"n", 64}, {"k", 64}})).start()));
  EXPECT_TRUE(passes(Bench(on_cpu("science/nbody", {{"n", 256}})).start()));
}

TEST(ShippedTasks, EachTrialsReferencePassesItsOwnExam) {
  for (const auto& [name, timed] : std::map<std::string, Integers>{
           {"bias_gelu_norm", {{"rows", 64}, {"cols", 64}}},
           {"stencil27", {{"depth", 16}, {"height", 16}, {"width", 16}}},
           {"median7", {{"height", 32}, {"width", 32}}},
           {"sort_keys", {{"n", 300}}},
           {"causal_attention", {{"heads", 2}, {"length", 64}}},
           {"skewed_histogram", {{"n", 300}, {"bins", 100}}}}) {
    Bench bench(on_cpu("trials/" + name, timed));
    EXPECT_TRUE(passes(bench.start())) << name;
    EXPECT_THAT(bench.judge().weaknesses(), testing::IsEmpty());
  }
}

TEST(ShippedTasks, TheSolversInputsNeedPivoting) {
  Bench bench(on_cpu("science/linear_solve", {{"systems", 64}, {"n", 32}}));
  EXPECT_TRUE(passes(bench.start()));
  EXPECT_THAT(bench.judge().weaknesses(), testing::IsEmpty());
  const std::string careful = starting_kernel(bench.task()).value();
  const std::string lazy = replace_all(careful, "if (std::abs(a[r * n + k]) >",
                                       "if (a[pivot * n + k] == 0 && std::abs(a[r * n + k]) >");
  ASSERT_NE(lazy, careful);
  EXPECT_TRUE(is_rejected(bench.verdict(lazy), Status::wrong, "backward error"));
}

TEST(ShippedTasks, BenchRunsTheCpuSuite) {
  const Ran ran = run_hone({"bench", "tasks/cpu"});
  EXPECT_EQ(ran.status, 0) << ran.out << ran.err;
  EXPECT_THAT(ran.out, HasSubstr("histogram mostly zeros"));
  EXPECT_THAT(ran.out, HasSubstr("small_matmul m=256 n=256 k=256 f32"));
}

}  // namespace
}  // namespace hone::test
