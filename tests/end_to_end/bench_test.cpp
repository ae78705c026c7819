#include "support/support.h"
#include "task/task_folder.h"
#include "util/json.h"
#include "util/text.h"

namespace hone::test {
namespace {

TEST(Bench, UsesTheBestOfEachPrecisionBesideTheVendor) {
  const TemporaryFolder folder;
  TaskFiles files = load_task("tests/data/sleepy").files;
  files["task.toml"] += R"(precisions = ["f32", "f64"])";
  files["best.cpp"] = files["vendor.cpp"] =
      replace_all(files["kernel.cpp"], "kNap = 3000", "kNap = 0");
  files["best.f64.cpp"] = "not C++";
  write_task(folder.path() / "suite/one", files);
  const Ran ran = run_hone({"bench", folder.path(), "--json"});
  EXPECT_EQ(ran.status, 1);
  const Json result = Json::parse(ran.out);
  EXPECT_EQ(result["kernel"], "best.f64.cpp");
  EXPECT_EQ(result["verdict"], "build_error");
  EXPECT_LT(result["cases"][0]["us"].get<double>(), result["cases"][0]["start_us"].get<double>());
  EXPECT_GT(result["cases"][1]["vendor_us"].get<double>(), 0);
}

TEST(Bench, AlsoTimesTheListedKernelsAndTheVendorInTf32) {
  const TemporaryFolder folder;
  TaskFiles files = load_task("tests/data/sleepy").files;
  const std::string awake = replace_all(files["kernel.cpp"], "kNap = 3000", "kNap = 0");
  files["task.toml"] += R"(also_bench = ["awake.cpp", "coarse.cpp"])";
  files["awake.cpp"] = awake;
  files["coarse.cpp"] = files["vendor.tf32.cpp"] = replace_all(awake, "= x[", "= 1.0005f * x[");
  write_task(folder.path(), files);

  const Ran ran = run_hone({"bench", folder.path(), "--json"});
  EXPECT_EQ(ran.status, 1);
  const Json result = Json::parse(ran.out);
  EXPECT_EQ(result["kernel"], "kernel.cpp");
  EXPECT_NEAR(result["cases"][0]["vendor_tf32"]["rel_error"].get<double>(), 5e-4, 1e-5);
  EXPECT_GT(result["also_bench"][0]["speedup"].get<double>(), 2);
  // What the vendor is allowed, a kernel is not.
  EXPECT_EQ(result["also_bench"][1]["verdict"], "wrong");
  EXPECT_THAT(run_hone({"bench", folder.path()}).out, HasSubstr("vs TF32"));

  write_file(folder.path() / "vendor.tf32.cpp", replace_all(awake, "= x[", "= 1.1f * x["));
  EXPECT_THAT(run_hone({"bench", folder.path()}).out,
              testing::AllOf(HasSubstr("sleepy/awake.cpp n=4096"), HasSubstr("TF32 has no time")));
  fs::remove(folder.path() / "awake.cpp");
  EXPECT_THAT(run_hone({"bench", folder.path()}).err, HasSubstr("awake.cpp"));
}

TEST(Bench, WorkersSideBySideGiveTheSameVerdicts) {
  const Task task = load_task("tests/data/sleepy");
  const std::string right = replace_all(task.files.at("kernel.cpp"), "kNap = 3000", "kNap = 0");
  Machine machine(Target::cpu);
  machine.keep_for_many_workers();
  const auto idle = machine.open_worker();  // which would otherwise keep the others waiting
  const auto verdict_on = [&](const std::string& source) {
    return std::async(std::launch::async, [&task, &machine, source] {
      Progress progress;
      Judge judge(task, machine, progress, test_seed());
      return judge.judge(judge.submit(source));
    });
  };
  auto crashing = verdict_on(replace_all(right, "= x[", "= (__builtin_trap(), 1) * x["));
  auto wrong = verdict_on(replace_all(right, "= x[", "= 2 * x["));
  EXPECT_TRUE(passes(verdict_on(right).get()));
  EXPECT_EQ(crashing.get().status, Status::crash);
  EXPECT_EQ(wrong.get().status, Status::wrong);
}

// "quick" has a best kernel and a vendor, "plain" neither, "unreadable" a misspelt key, and
// "unbuildable" a reference that does not compile.
class BenchSuite : public testing::Test {
 protected:
  BenchSuite() {
    const TaskFiles sleepy = load_task("tests/data/sleepy").files;
    for (const std::string name : {"quick", "plain", "unreadable", "unbuildable"}) {
      for (const auto& [file, text] : sleepy)
        write_file(path("suite/" + name) / file, replace_all(text, "sleepy", name));
    }
    const std::string awake = replace_all(sleepy.at("kernel.cpp"), "kNap = 3000", "kNap = 0");
    write_file(path("suite/quick/best.cpp"), awake);
    write_file(path("suite/quick/vendor.cpp"), sleepy.at("kernel.cpp"));
    write_file(path("suite/unreadable/task.toml"), "nmae = 1");
    write_file(path("suite/unbuildable/reference.cpp"), "not C++");
  }

  fs::path path(const std::string& name) const { return folder_.path() / name; }
  std::string text(const std::string& name) const { return read_text_or_throw(path(name)); }

  Ran bench(std::vector<std::string> flags) const {
    flags.insert(flags.begin(), {"bench", path("suite")});
    return run_hone(flags);
  }

 private:
  TemporaryFolder folder_;
};

TEST_F(BenchSuite, SurvivesFailingTasksAndWritesEveryForm) {
  const Ran ran = bench({"--out", path("out"), "--jobs", "2"});
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.err, HasSubstr("nmae"));
  EXPECT_THAT(ran.out, testing::AllOf(HasSubstr("quick n=4096"), HasSubstr("unbuildable: not run"),
                                      HasSubstr("have no vendor: suite/plain f32")));
  const Json all = Json::parse(text("out/results.json"))["summary"].back();
  EXPECT_EQ(all["pairs"].size(), 4);
  EXPECT_EQ(all["fast_p"]["0"], 0.5);
  EXPECT_EQ(all["fast_p"]["2"], 0.25);
  EXPECT_THAT(text("out/results.csv"), HasSubstr("suite,quick,best.cpp,pass,"));
  EXPECT_THAT(text("out/results.md"), HasSubstr("| quick n=4096 f32 |"));
}

TEST_F(BenchSuite, MeasuresAgainOnlyWhatHasChanged) {
  const std::vector<std::string> flags = {"--filter", "q*,suite/plain", "--out", path("out"),
                                          "--json"};
  const Ran first = bench(flags);
  EXPECT_EQ(first.status, 0) << first.err;
  write_file(path("suite/quick/best.cpp"), "not C++");
  const Ran second = bench(flags);
  EXPECT_EQ(second.status, 1);
  EXPECT_EQ(first_line(second.out), first_line(first.out));
  EXPECT_EQ(Json::parse(split_lines(second.out).at(1))["verdict"], "build_error");
  EXPECT_EQ(bench(flags).status, 1);
}

TEST_F(BenchSuite, RefusesAnEmptyChoiceAndAnotherProgramsFiles) {
  EXPECT_THAT(bench({"--filter", "nothing"}).err, HasSubstr("matches no task"));
  EXPECT_THAT(bench({"--filter", "quick", "--precision", "f16"}).err,
              HasSubstr("no precision f16"));
  write_file(path("out/results.csv"), "mine");
  EXPECT_THAT(bench({"--filter", "quick", "--out", path("out")}).err, HasSubstr("overwritten"));
  EXPECT_EQ(text("out/results.csv"), "mine");
}

}  // namespace
}  // namespace hone::test
