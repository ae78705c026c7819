// From a user's files to regions, and from regions back to a patch.

#include <fmt/format.h>

#include "init/project_context.h"
#include "init/project_reach.h"
#include "init/project_regions.h"
#include "project/diff.h"
#include "project/tree.h"
#include "support/support.h"
#include "task/project_format.h"
#include "task/regions.h"
#include "task/task_folder.h"
#include "util/text.h"

namespace hone::test {
namespace {

using testing::ElementsAre;

class ProjectFiles : public testing::Test {
 protected:
  fs::path path(const std::string& name) const { return folder_.path() / name; }

  Project project_of(const TaskFiles& files, const std::string& build = "make") {
    for (const auto& [name, text] : files) write_file(path(name), text);
    Project project;
    project.build = build;
    find_reach(project, path("app"), {});
    return project;
  }

  Task task_with(const std::string& keys, const TaskFiles& files) {
    project_of(files);
    return write_task(path("task"), {{"task.toml",
                                      "kind = 'project'\nname = 'p'\ndescription = ''\n"
                                      "root = '../app'\nruns = ['./a']\n" +
                                          keys}});
  }

 private:
  TemporaryFolder folder_;
};

std::vector<std::string> texts_of(const std::vector<Region>& regions) {
  std::vector<std::string> texts;
  texts.reserve(regions.size());
  for (const Region& region : regions) texts.push_back(to_text(region));
  return texts;
}

TEST_F(ProjectFiles, AKernelBringsItsCalleesAndItsLaunch) {
  Project project;
  find_reach(project, "examples/wave_simulation", {});
  const Sources sources(project);
  const std::vector<Region> regions = regions_around(sources, {"leapfrog"});
  EXPECT_THAT(texts_of(regions), ElementsAre("propagate.cu:3-18", "laplacian.cuh:7-25"));
  EXPECT_THAT(describe_context(sources, regions, "nvcc -O2 -c propagate.cu\n", {}),
              testing::AllOf(HasSubstr("struct Grid {"), HasSubstr("kRadius = 4"),
                             HasSubstr("nvcc -O2 -c"), HasSubstr("std::swap(current, older)"),
                             HasSubstr("(region 2 stands here)"), Not(HasSubstr("Ricker"))));
}

TEST_F(ProjectFiles, OfALongFunctionOnlyTheLaunchMayChange) {
  const Sources sources(project_of({{"app/sizes.h", "#define N 4096\n\n#define SIDE 16\n"},
                                    {"app/unbuilt.cu", "__global__ void step(int) {}\n"},
                                    {"app/main.cu", R"(#include "sizes.h"
template <int kWay> __global__ void step(float* x) { x[0] = 1; }
int main() {
  int n = N;
  dim3 threads(SIDE, SIDE), grid(n / SIDE, n / SIDE);
  float* x = make(n);
  for (int i = 0; i < 9; ++i)
    step<2><<<grid, threads>>>(x);
  print(x);
})"}}));
  Sources built(project_of({}));
  built.keep_built("nvcc main.cu");
  EXPECT_THAT(texts_of(regions_around(built, {"step"})),
              ElementsAre("main.cu:2-2", "main.cu:5-5", "main.cu:7-8", "sizes.h:3-3"));
  EXPECT_THAT(error_of([&] { regions_around(sources, {"stpe"}); }),
              HasSubstr("did you mean `step`"));
}

TEST_F(ProjectFiles, MarkersGiveRegionsOrAnError) {
  const std::string block = "// EVOLVE-BLOCK-START\nint x;\n// EVOLVE-BLOCK-END\n";
  EXPECT_THAT(texts_of(marked_regions(Sources(project_of({{"app/a.c", block + block}})))),
              ElementsAre("a.c:2-2", "a.c:5-5"));
  EXPECT_THAT(error_of([&] {
                marked_regions(Sources(project_of({{"app/a.c", "\n// EVOLVE-BLOCK-START\n"}})));
              }),
              HasSubstr("a.c:2: this block has no"));
}

TEST_F(ProjectFiles, ACopyHoldsWhatTheBuildReaches) {
  const Project project = project_of({{"app/Makefile", "include ../make/rules.mk\n"},
                                      {"app/a.c", "#include \"../util/timer.h\"\n"},
                                      {"app/build/CMakeCache.txt", ""},
                                      {"app/.git/HEAD", ""},
                                      {"make/rules.mk", "FLAGS = -I../common\n"},
                                      {"common/b.h", ""},
                                      {"util/timer.h", ""},
                                      {"other/secret.c", ""}});
  EXPECT_EQ(project.folder, "app");
  EXPECT_THAT(project_files(project), ElementsAre("app/Makefile", "app/a.c", "common/b.h",
                                                  "make/rules.mk", "util/timer.h"));
  EXPECT_THAT(error_of([&] { project_of({}, "make -C " + path("app").string()); }),
              HasSubstr("runs in a copy"));
}

TEST_F(ProjectFiles, ALinkDoesNotLeadOutOfACopy) {
  const Project project = project_of({{"app/a.c", ""}, {"elsewhere/b.c", "old"}});
  fs::create_directory_symlink("../elsewhere", path("app/linked"));
  fs::create_directory_symlink(".", path("app/loop"));
  copy_project(project, path("copy"));
  write_file(path("copy/linked/b.c"), "new");
  EXPECT_EQ(read_text_or_throw(path("elsewhere/b.c")), "old");
  EXPECT_FALSE(fs::exists(path("copy/loop")));
}

TEST_F(ProjectFiles, BadTasksAreRefusedWithTheCause) {
  for (const auto& [keys, cause] : std::vector<std::pair<std::string, const char*>>{
           {"regions = ['a.c:1-9']", "past the end"},
           {"regions = ['b.c:1']", "b.c: No such file"},
           {"regions = ['../a.c:1']", "not below `root`"},
           {"regions = ['a.c:1-2', 'a.c:2']", "overlaps a.c:1-2"},
           {"regions = ['a.c']", "FILE:FIRST-LAST"},
           {"regions = ['a.c:1']\nmask = ['(']", "no regular expression"},
           {"regions = ['a.c:1']\ndigest = 'old'", "run `hone init` again"}}) {
    const std::string text = "build = 'make'\n" + keys;
    EXPECT_THAT(error_of([&] { task_with(text, {{"app/a.c", "1\n2\n"}}); }), HasSubstr(cause));
  }
}

TEST_F(ProjectFiles, AFlagGoesIntoThePatch) {
  const std::string source = "// flags: --ftz=true\n// ==== region 1: a.cu:2-2 ====\ntwo\n";
  const TaskFiles files = {{"app/a.cu", "1\r\n2\r\n"},
                           {"app/Makefile", "all:\n"},
                           {"app/CMakeLists.txt", "project(a\n CUDA)\nadd_subdirectory(b)\n"}};
  const Task make = task_with("build = 'make'\nregions = ['a.cu:2']", files);
  EXPECT_THAT(patch_for(make, source).value(),
              testing::AllOf(HasSubstr("+export NVCC_APPEND_FLAGS += --ftz=true\n"),
                             HasSubstr("-2\r\n+two\r\n"), Not(HasSubstr("// flags"))));
  EXPECT_EQ(patch_for(make, *make.kernel_file("kernel")), "");
  EXPECT_THAT(patch_for(make, "two\n").error(), HasSubstr("region 1: a.cu:2-2"));
  EXPECT_THAT(
      patch_for(task_with("build = 'cmake .'\nregions = ['a.cu:2']", files), source).value(),
      HasSubstr("  CUDA)\n+string(APPEND CMAKE_CUDA_FLAGS \" --ftz=true\")\n"));
}

TEST_F(ProjectFiles, GitAppliesAnyDiff) {
  if (!find_program("git")) GTEST_SKIP() << "needs git";
  Random random(test_seed());
  const auto some_text = [&] {
    std::string text = "first\n";
    for (size_t line = random.below(40); line > 0; --line)
      text += random.below(6) > 0 ? "same\n" : fmt::format("{}\n", random.below(3));
    return text + (random.below(2) == 0 ? "" : "no end");
  };
  FileTexts before;
  FileTexts after;
  for (int i = 0; i < 200; ++i) {
    const std::string name = fmt::format("a folder/é {}.c", i);
    write_file(path(name), before[name] = some_text());
    after[name] = some_text();
  }
  write_file(path("p.patch"), unified_diff(before, after));
  const Finished applied = run_command({{"git", "apply", "p.patch"}, path("")}, 60);
  ASSERT_TRUE(applied.succeeded()) << applied.output;
  for (const auto& [name, text] : after) EXPECT_EQ(read_text_or_throw(path(name)), text);
}

}  // namespace
}  // namespace hone::test
