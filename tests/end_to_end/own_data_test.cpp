// Timed cases whose arrays come from the user's .npy files.

#include "support/npy_text.h"
#include "support/support.h"
#include "task/task_folder.h"
#include "util/json.h"
#include "util/text.h"

namespace hone::test {
namespace {

class OwnData : public testing::Test {
 protected:
  Task write_with(const std::string& npy, const std::string& range = "") {
    TaskFiles files = load_task("tests/data/sleepy").files;
    std::string& toml = files["task.toml"];
    toml = replace_all(toml, "{ n = 4096 }", R"({ n = 4, x = "my dätä.npy" })");
    toml = replace_all(toml, R"(role = "in",)", R"(role = "in",)" + range);
    files["my dätä.npy"] = npy;
    return write_task(path("task"), files);
  }

  fs::path path(const std::string& name) const { return folder_.path() / name; }

 private:
  TemporaryFolder folder_;
};

const std::string kData = npy_text<double>("<f8", "4,", {1, 2, 123456, 4});

TEST_F(OwnData, ReachesTheKernelAndIsNotAllThatItSees) {
  Bench bench(write_with(kData));
  const auto reversal_but = [&](const std::string& statement) {
    return bench.verdict(
        replace_all(bench.task().files.at("kernel.cpp"), "if (kNap > 0) usleep(kNap);", statement));
  };
  EXPECT_TRUE(passes(reversal_but("")));
  EXPECT_TRUE(is_rejected(reversal_but("if (n == 4 && x[2] == 123456) return;"), Status::wrong,
                          ".npy data"));
  EXPECT_TRUE(is_rejected(
      reversal_but("if (n == 4) { y[0] = 4; y[1] = 123456; y[2] = 2; y[3] = 1; return; }"),
      Status::wrong, "n=4 "));
}

TEST_F(OwnData, MustFitItsArgument) {
  EXPECT_THAT(error_of([&] {
                write_with(npy_text<float>("<f4", "1, 2", {1, 2}));
              }),
              HasSubstr("does not fit `x`: its shape is [1, 2], and the timed case needs [4]"));
  EXPECT_THAT(error_of([&] { write_with(kData, "range = [0, 10],"); }),
              HasSubstr("element 2 is 123456, outside the range [0, 10]"));
}

TEST_F(OwnData, MovesWithARun) {
  write_with(kData);
  ASSERT_EQ(run_hone({"optimize", path("task"), "--out", path("run"), "--model", "inbox"}).status,
            4);
  fs::remove_all(path("task"));
  fs::rename(path("run"), path("moved"));
  const Ran ran = run_hone({"optimize", "--resume", path("moved"), "--max-calls", "0", "--json"});
  ASSERT_EQ(ran.status, 0) << ran.err;
  EXPECT_EQ(Json::parse(ran.out)["verdict"], "pass");
}

}  // namespace
}  // namespace hone::test
