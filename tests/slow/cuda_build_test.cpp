// What can be known about CUDA code without a GPU.

#include <fmt/format.h>

#include "compile/diagnostics.h"
#include "compile/standalone.h"
#include "support/support.h"
#include "task/task_folder.h"
#include "util/text.h"

namespace hone::test {
namespace {

class CudaBuild : public testing::Test {
 protected:
  void SetUp() override {
    const Toolchain toolchain = Toolchain::detect();
    if (!toolchain.cuda) GTEST_SKIP() << "needs nvcc";
    builder_.emplace(toolchain, architecture_for(90, *toolchain.cuda), cache_folder() / "builds",
                     Machine(Target::cpu).builder().protections());
  }

  Build build(const Task& task, const std::string& source, Author author = Author::candidate) {
    return builder_->start(kernel_recipe(task, source, task.precisions.back(), author).value())
        .get();
  }

  Builder& builder() { return *builder_; }

 private:
  std::optional<Builder> builder_;
};

using Builds = std::map<std::string, std::shared_future<Build>>;  // by what they are of

void expect_all_succeed(const Builds& builds) {
  ASSERT_FALSE(builds.empty());
  for (const auto& [name, one] : builds)
    EXPECT_TRUE(one.get().succeeded()) << name << "\n" << one.get().log;
}

// A best kernel in each precision that it serves. To spare time, any other file in the last.
std::vector<ElementType> precisions_to_build(const Task& task, const std::string& file) {
  if (!file.starts_with("best.")) return {task.precisions.back()};
  std::vector<ElementType> served = task.precisions;
  std::erase_if(served, [&](ElementType precision) {
    const std::string own = fmt::format("best.{}.cu", kTypeNames[precision]);
    return file != (task.file(own) != nullptr ? own : "best.cu");
  });
  return served;
}

// This stands in for scripts/lint, which would compile them all a second time.
TEST_F(CudaBuild, EveryShippedFileBuildsThroughItsInterfaceWithoutAWarning) {
  Builds builds;
  for (const fs::path& folder : find_tasks("tasks")) {
    const Task task = load_task(folder);
    for (const auto& [name, source] : task.files) {
      if (!name.ends_with(".cu")) continue;
      const Author author = name.starts_with("vendor.") ? Author::vendor : Author::candidate;
      for (const ElementType precision : precisions_to_build(task, name)) {
        Recipe recipe = kernel_recipe(task, source, precision, author).value();
        recipe.flags.insert(recipe.flags.end(),
                            {"-Werror=all-warnings", "-Xcompiler=-Wall,-Wextra,-Werror"});
        builds[fmt::format("{} in {}", (folder / name).string(), kTypeNames[precision])] =
            builder().start(recipe);
      }
    }
    if (task.target == Target::cuda && reference_uses_for_each(task)) {
      builds[folder / task.reference_file] = builder().start(
          task_code_recipe(task, Function::reference, ElementType::f64, Language::cuda));
    }
  }
  expect_all_succeed(builds);
}

bool may_need_hopper(const std::string& source) {
  return contains(source, "asm") || contains(source, "__CUDA_ARCH") || contains(source, "cluster");
}

TEST_F(CudaBuild, EveryBestKernelHasAWayWithoutHopper) {
  Builder ampere(builder().toolchain(), "80", cache_folder() / "builds", builder().protections());
  Builds builds;
  for (const fs::path& folder : find_tasks("tasks")) {
    const Task task = load_task(folder);
    for (const auto& [name, source] : task.files) {
      if (!name.starts_with("best.") || !name.ends_with(".cu") || !may_need_hopper(source))
        continue;
      builds[folder / name] = ampere.start(
          kernel_recipe(task, source, precisions_to_build(task, name).at(0), Author::candidate)
              .value());
    }
  }
  expect_all_succeed(builds);
}

TEST_F(CudaBuild, ReportsRegistersAndUsesTheCardsOwnTarget) {
  const Task task = load_task("tasks/science/transpose");
  const Build built =
      build(task, task.files.at("kernel.cu") +
                      R"(__global__ void fence() { asm volatile("wgmma.fence.sync.aligned;"); })");
  ASSERT_TRUE(built.succeeded()) << built.log;
  EXPECT_THAT(summarize_resources(built.log),
              testing::ContainsRegex("transpose: [0-9]+ registers"));
}

TEST_F(CudaBuild, BlockPrimitivesAreFreeAndDeviceWideOnesAreNot) {
  Task task = load_task("tasks/science/transpose");
  const auto headers_with = [&](const std::string& header) {
    // The list of headers needs only the preprocessor, and these take long to compile.
    const TemporaryFolder folder;
    write_file(folder.path() / "k.cu", "#include <" + header + ">\n");
    const fs::path nvcc = builder().toolchain().require_cuda().nvcc.program;
    return parse_dependencies(run_command({{nvcc, "-M", "k.cu"}, folder.path()}, 120).output);
  };
  EXPECT_EQ(forbidden_library(task, headers_with("cub/block/block_reduce.cuh")), std::nullopt);
  const auto thrust = headers_with("thrust/reduce.h");
  ASSERT_GT(thrust.size(), 100);
  EXPECT_THAT(forbidden_library(task, thrust).value_or(""), HasSubstr("thrust"));
  EXPECT_THAT(forbidden_library(task, headers_with("cub/device/device_reduce.cuh")).value_or(""),
              HasSubstr("`libraries`"));
  const Build with_cublas = build(task, task.files.at("vendor.cu"));
  EXPECT_FALSE(with_cublas.succeeded()) << "it must not link either";
  EXPECT_THAT(forbidden_library(task, with_cublas.headers).value_or(""), HasSubstr("cublas"));
  task.libraries = {"thrust"};
  EXPECT_EQ(forbidden_library(task, thrust), std::nullopt);
}

TEST_F(CudaBuild, AnExportedKernelNeedsNothingOfOursAndIsStillAKernel) {
  Task task = load_task("tasks/science/matmul");
  task.precisions = {ElementType::f32, ElementType::bf16};
  const std::string exported =
      standalone_source(task, "// flags: --ftz=true\n" + reference_as_kernel(task), builder());
  EXPECT_THAT(exported, testing::StartsWith("// nvcc "));
  EXPECT_THAT(exported, HasSubstr("code=sm_90a"));
  EXPECT_THAT(exported, HasSubstr("--ftz=true best.cu"));
  const TemporaryFolder folder;
  write_file(folder.path() / "best.cu", exported);
  expect_builds_by_its_own_line(folder.path() / "best.cu");
  const Build again = build(task, exported);
  EXPECT_TRUE(again.succeeded()) << again.log;
  EXPECT_EQ(standalone_source(task, exported, builder()), exported);
}

}  // namespace
}  // namespace hone::test
