#include "task/bundled.h"

#include "support/support.h"
#include "task/source_file.h"
#include "task/task_folder.h"
#include "util/json.h"
#include "util/text.h"

namespace hone::test {
namespace {

// Works in an empty folder, as the user of an installed hone does.
class Bundled : public testing::Test {
 protected:
  void SetUp() override { fs::current_path(folder_.path()); }
  void TearDown() override { fs::current_path(checkout_); }

  const fs::path& checkout() const { return checkout_; }

 private:
  fs::path checkout_ = fs::current_path();
  TemporaryFolder folder_;
};

TEST_F(Bundled, ATaskLoadsByItsNameWithItsSharedHeaders) {
  const TaskFiles files = load_task(checkout() / "tasks/science/matmul").files;
  for (const char* name :
       {"science/matmul", "science/matmul/", "tasks/science/matmul", "science/matmul/task.toml"}) {
    EXPECT_EQ(load_task(name).files, files) << name;
  }
  EXPECT_EQ(read_source("science/matmul/best.cu"), files.at("best.cu"));
}

TEST_F(Bundled, ASuiteListsItsTasksUnderTheNameThatWasGiven) {
  EXPECT_THAT(find_tasks("cpu"), testing::ElementsAre("cpu/histogram", "cpu/small_matmul"));
  EXPECT_THAT(find_tasks("cpu/histogram"), testing::ElementsAre("cpu/histogram"));
  EXPECT_EQ(find_tasks("tasks").size(), find_tasks(checkout() / "tasks").size());
  EXPECT_THAT(bundled_names(), testing::IsSupersetOf({"cpu", "cpu/histogram", "science/nbody"}));
  EXPECT_THAT(bundled_names(), Not(testing::Contains("shared")));
}

TEST_F(Bundled, WhatIsHereComesFirstEvenIfItIsNoTask) {
  fs::create_directories("cpu/histogram");
  EXPECT_THAT(error_of([] { load_task("cpu/histogram"); }), HasSubstr("is not a task"));
  EXPECT_THAT(error_of([] { read_source("cpu/histogram/kernel.cpp"); }), HasSubstr("cannot read"));
  fs::copy(checkout() / "tests/data/sleepy", "cpu/histogram");
  EXPECT_EQ(load_task("cpu/histogram").name, "sleepy");
}

TEST_F(Bundled, APathWithDotsIsNeverAName) {
  for (const char* path : {"./cpu/histogram", "cpu/../cpu/histogram", "../tests/data/sleepy", ""})
    EXPECT_EQ(local_or_bundled(path), path);
}

TEST_F(Bundled, AWrongNameIsToldTheRightOne) {
  const auto complaint = [](const char* name) { return error_of([=] { load_task(name); }); };
  EXPECT_THAT(complaint("science/transpos"), HasSubstr("did you mean `transpose`?"));
  EXPECT_THAT(complaint("softmax"), HasSubstr("layers/softmax and scenarios/softmax"));
  EXPECT_THAT(complaint("cpu"), HasSubstr("use one of: histogram, small_matmul"));
  EXPECT_THAT(complaint("nothing"), HasSubstr("bundled one of cpu, gpumode"));
}

TEST_F(Bundled, ATaskIsExportedByItsNameIntoTheWorkingFolder) {
  const Ran ran = run_hone({"export", "science/transpose", "--as", "cuda"});
  EXPECT_EQ(ran.status, 0) << ran.err;
  EXPECT_THAT(read_text_or_throw("export/transpose-cuda/transpose.cu"),
              HasSubstr("transpose_patches"));
  EXPECT_FALSE(fs::exists("science"));
}

TEST_F(Bundled, ASuiteIsSearchedByItsName) {
  const Ran ran = run_hone({"optimize", "cpu", "--filter", "cpu/small*", "--from", "kernel.cpp",
                            "--out", "runs", "--tune-budget", "0"});
  EXPECT_EQ(ran.status, 0) << ran.err;
  EXPECT_EQ(Json::parse(read_text_or_throw("runs/small_matmul/result.json"))["verdict"], "pass");
}

}  // namespace
}  // namespace hone::test
