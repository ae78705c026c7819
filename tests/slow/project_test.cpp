// A whole program on the CPU, from `hone init` to the patch.

#include <fmt/format.h>

#include "project/project_judge.h"
#include "project/tree.h"
#include "support/support.h"
#include "task/task_folder.h"
#include "util/json.h"
#include "util/text.h"

namespace hone::test {
namespace {

using Words = std::vector<std::string>;

class WholeProgram : public testing::Test {
 protected:
  WholeProgram() { copy_tree("tests/data/diffusion", path("code")); }

  std::string path(const std::string& name) const { return folder_.path() / name; }

  Ran init(const Words& flags, const std::string& build = "make") {
    Words words = {"init", path("task"), "--project", path("code/app"), "--build", build};
    words.insert(words.end(), flags.begin(), flags.end());
    return run_hone(words);
  }

  std::string regions_with(const std::string& from, const std::string& to) const {
    const std::string regions = read_text_or_throw(path("task/regions.cpp"));
    EXPECT_THAT(regions, HasSubstr(from));
    return replace_all(regions, from, to);
  }

  // Each a change to the regions, with its verdict and a part of the reason.
  struct Trial {
    std::string from;
    std::string to;
    std::string verdict;
    std::string reason;
  };

  void expect_verdicts(const std::vector<Trial>& trials, const Words& flags = {}) {
    Words words = {"check", path("task"), "--json"};
    for (const Trial& trial : trials) {
      words.push_back(path(fmt::format("{}.cpp", words.size())));
      write_file(words.back(), regions_with(trial.from, trial.to));
    }
    words.insert(words.end(), flags.begin(), flags.end());
    const Ran ran = run_hone(words);
    const auto lines = split_lines(ran.out);
    ASSERT_EQ(lines.size(), trials.size()) << ran.err;
    for (size_t i = 0; i < trials.size(); ++i) {
      const Json result = Json::parse(lines[i]);
      EXPECT_EQ(result["verdict"], trials[i].verdict) << trials[i].to << result["reason"];
      EXPECT_THAT(result["reason"].get<std::string>(), HasSubstr(trials[i].reason)) << trials[i].to;
    }
  }

 private:
  TemporaryFolder folder_;
};

TEST_F(WholeProgram, GoesFromInitToAPatchThatApplies) {
  const auto untouched = stamps_in(path("code"));
  const Ran made = init({"--run", "./diffuse 1000", "--run", "./diffuse 77", "--function", "step",
                         "--expect", "^PASS$", "--check", "grep -q first && test -s field.bin"});
  ASSERT_EQ(made.status, 0) << made.err;
  EXPECT_THAT(made.out, testing::AllOf(HasSubstr("app/step.c:5-8"), HasSubstr("app/mix.h:5-7"),
                                       HasSubstr("(it varies)"), HasSubstr("build from clean"),
                                       HasSubstr("One candidate costs")));

  ASSERT_EQ(run_hone({"optimize", path("task"), "--out", path("run"), "--model", "inbox",
                      "--max-calls", "1"})
                .status,
            4);
  EXPECT_THAT(read_text_or_throw(path("run/inbox/1.prompt.md")),
              testing::AllOf(HasSubstr("#define RATE 0.25"), HasSubstr("typedef double value"),
                             HasSubstr("./diffuse 1000"), Not(HasSubstr("./diffuse 77"))));
  write_file(path("run/inbox/1.reply.md"),
             fenced("// flags: -fno-math-errno\n#define NAP 500  // tune: 0, 500\n" +
                    regions_with("usleep(1000);", "if (NAP) usleep(NAP);")));
  fs::rename(path("run"), path("moved"));
  const Ran ran = run_hone({"optimize", "--resume", path("moved"), "--json"});
  ASSERT_EQ(ran.status, 0) << ran.err;
  const Json result = Json::parse(ran.out);
  EXPECT_EQ(result["faster"], true) << ran.out;
  EXPECT_EQ(result["kernel"], "best.patch");
  EXPECT_THAT(ran.out, HasSubstr("checked on these inputs only: `./diffuse 1000`, `./diffuse 77`"));

  const Ran exported =
      run_hone({"export", path("moved"), "--as", "patch", "--out", path("out.patch")});
  ASSERT_EQ(exported.status, 0) << exported.err;
  EXPECT_EQ(read_text_or_throw(path("out.patch")), read_text_or_throw(path("moved/best.patch")));
  EXPECT_EQ(stamps_in(path("code")), untouched);
  ASSERT_TRUE(run_command({{"git", "apply", path("out.patch")}, path("code")}, 60).succeeded());
  EXPECT_THAT(read_text_or_throw(path("code/app/step.c")), HasSubstr("#define NAP 0"));
  EXPECT_THAT(read_text_or_throw(path("code/app/Makefile")),
              HasSubstr("CFLAGS += -fno-math-errno"));
  EXPECT_THAT(run_hone({"bench", path("task")}).err, HasSubstr("run `hone init` again"));
}

TEST_F(WholeProgram, WrongCandidatesAreRejected) {
  write_file(path("secret"), "hidden words");
  ASSERT_EQ(init({"--run", "./diffuse 1000", "--function", "step"}).status, 0);
  const std::string nap = "usleep(1000);";
  expect_verdicts({
      {"middle + RATE * (left - 2 * middle + right)", "RATE * (left + right) + middle / 2", "pass",
       ""},
      // The Makefile does not know of this header, so the last build would be run again.
      {"RATE *", "1.001 * RATE *", "wrong", "field.bin"},
      {"return middle", "return (float)middle", "wrong", "field.bin"},
      {"for (int i = 0;", "#pragma omp parallel for\nfor (int i = 0;", "pass", ""},
      {nap, "usleep(;", "build_error", "step.c"},
      {nap, "*(volatile int*)0 = 1;", "crash", "signal 11"},
      {nap, "_exit(0);", "wrong", "is missing"},
      {nap, R"(write(1, "FAIL\n", 5);)", "wrong", "`FAIL`"},
      {nap, R"(close(creat("cache", 0600));)", "invalid", "writes `app/cache`"},
      {nap, fmt::format(R"(symlink("{}", "field.bin"); _exit(0);)", path("secret")), "invalid",
       "no plain file"},
      {nap, fmt::format("#include \"{}\"", path("secret")), "build_error", "Permission denied"},
      {"// ==== region 2", "// region 2", "invalid", "region 2"},
  });
}

TEST_F(WholeProgram, TheKeptInputCatchesWhatFitsOnlyTheOthers) {
  ASSERT_EQ(init({"--run", "./diffuse 1024", "--run", "./diffuse 77", "--function", "step"}).status,
            0);
  expect_verdicts({{"(i + 1) % n", "(i + 1) & (n - 1)", "wrong", "with `./diffuse 77`"}},
                  {"--confirm"});
}

TEST_F(WholeProgram, CMakeBuildsWork) {
  write_file(path("code/app/build/CMakeCache.txt"), "CMAKE_HOME_DIRECTORY:INTERNAL=/elsewhere\n");
  const Ran made = init({"--run", "build/diffuse 100", "--region", "step.c:7"},
                        "cmake -B build && cmake --build build");
  ASSERT_EQ(made.status, 0) << made.err;
  EXPECT_THAT(made.out, Not(HasSubstr("build from clean")));
  expect_verdicts({{"  for (", "#pragma omp parallel for\n  for (", "pass", ""},
                   {"i < n", "i < n - 1", "wrong", "`FAIL`"}});
}

TEST_F(WholeProgram, AMarkedBlockOfFortranWorks) {
  if (!find_program("gfortran")) GTEST_SKIP() << "needs gfortran";
  write_file(path("code/app/sum.f90"), R"(real(8) :: total = 0
! EVOLVE-BLOCK-START
total = sum([(1d0 / i, i = 1, 99)])
! EVOLVE-BLOCK-END
print *, total
end
)");
  const Ran made = init({"--run", "./sum"}, "gfortran sum.f90 -o sum");
  ASSERT_EQ(made.status, 0) << made.err;
  EXPECT_THAT(read_text_or_throw(path("task/context.md")), HasSubstr("real(8) :: total"));
  expect_verdicts({{"total = sum([(1d0 / i, i = 1, 99)])",
                    "// Backwards.\ntotal = sum([(1d0 / i, i = 99, 1, -1)])", "pass", ""},
                   {"99", "98", "wrong", "in the original"}});
}

TEST_F(WholeProgram, WhatCannotWorkIsRefusedWithTheCause) {
  const Words usual = {"--run", "./diffuse 9", "--function", "step"};
  write_file(path("code/app/unused.c"), "void unused(void) {}\n");
  for (const auto& [ran, cause] : std::vector<std::pair<Ran, const char*>>{
           {init(usual, "make CFLAGS="), "field.h: No such file"},
           {init(usual, "mkae"), "mkae: not found"},
           {init({"--run", "./diffuse", "--function", "step"}), "signal 11"},
           {init({"--run", "./diffuse 9 < in.dat", "--function", "step"}), "in.dat"},
           {init({"--run", "./diffuse 9", "--function", "step", "--expect", "OK"}), "matches `OK`"},
           {init({"--run", "./diffuse 9", "--function", "step", "--check", "false"}),
            "`false` fails"},
           {init({"--run", "./diffuse 9 quiet", "--function", "step"}), "the program still passes"},
           {init({"--run", "./diffuse 9", "--region", "unused.c:1"}), "would have no effect"},
           {init({"--run", "./diffuse 9", "--region", "gone.c:1"}), "there is no file"},
           {init({"--run", "./diffuse 9"}), "--function NAME"},
           {init({}), "--run"}}) {
    EXPECT_EQ(ran.status, 2) << cause;
    EXPECT_THAT(ran.err, HasSubstr(cause));
  }
  EXPECT_FALSE(fs::exists(path("task")));
}

// Such a program never starts the driver, so this needs no GPU.
TEST_F(WholeProgram, OneForCudaThatLaunchesNoKernelIsRefused) {
  if (!Toolchain::detect().cuda) GTEST_SKIP() << "needs nvcc";
  ASSERT_EQ(init({"--run", "./diffuse 9", "--function", "step"}).status, 0);
  Task task = load_task(path("task"));
  task.target = Target::cuda;
  Machine machine(Target::cpu);
  Progress progress;
  EXPECT_THAT(error_of([&] { const ProjectJudge judge(task, machine, progress); }),
              HasSubstr("`./diffuse 9` launches no kernel. If it is a CPU program"));
}

}  // namespace
}  // namespace hone::test
