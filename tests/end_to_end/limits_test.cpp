// Input that is too large is refused quickly, at a limit that the message names.

#include "support/support.h"
#include "task/task_folder.h"
#include "util/text.h"

namespace hone::test {
namespace {

class Limits : public testing::Test {
 protected:
  TaskFiles& files() { return files_; }

  Ran check(const std::string& kernel) {
    const fs::path task = folder_.path() / "my tâsk $(x)";
    for (const auto& [name, text] : files_) write_file(task / name, text);
    write_file(task / "mon noyau à moi.cpp", kernel);
    const Stopwatch watch;
    Ran ran = run_hone({"check", task, task / "mon noyau à moi.cpp"});
    EXPECT_LT(watch.seconds(), 60);
    return ran;
  }

 private:
  TemporaryFolder folder_;
  TaskFiles files_ = load_task("tests/data/sleepy").files;
};

TEST_F(Limits, APathMayHoldSpacesAndAccents) {
  const Ran ran = check(files().at("kernel.cpp"));
  EXPECT_EQ(ran.status, 0) << ran.err;
  EXPECT_THAT(ran.out, HasSubstr("mon noyau à moi.cpp"));
}

TEST_F(Limits, AHugeSource) {
  const Ran ran = check(std::string(5 << 20, ' '));
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.err, HasSubstr("4 MiB"));
}

TEST_F(Limits, AFloodOfDiagnostics) {
  std::string kernel;
  for (int line = 0; line < 20000; ++line) kernel += "#error " + std::string(100, 'x') + "\n";
  const Ran ran = check(kernel);
  EXPECT_THAT(ran.out, HasSubstr("build_error"));
  EXPECT_LT(ran.out.size(), 10000);
}

TEST_F(Limits, TensorsBeyondTheMachinesMemory) {
  std::string& toml = files()["task.toml"];
  toml = replace_all(replace_all(toml, "5000", "500000000000"), "4096", "500000000000");
  const Ran ran = check(files().at("kernel.cpp"));
  EXPECT_EQ(ran.status, 3);
  EXPECT_THAT(ran.err, HasSubstr("GB of host memory"));
}

TEST_F(Limits, ADeepExpression) {
  std::string& toml = files()["task.toml"];
  toml = replace_all(toml, R"(["n"])",
                     "[\"" + std::string(400, '(') + "n" + std::string(400, ')') + "\"]");
  const Ran ran = check("");
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.err, HasSubstr("32"));
}

}  // namespace
}  // namespace hone::test
