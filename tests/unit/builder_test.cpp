#include "compile/diagnostics.h"
#include "compile/flags.h"
#include "support/support.h"

namespace hone::test {
namespace {

using testing::ElementsAre;

TEST(Builder, CachesOnSourceFlagsAndForcedInclude) {
  const TemporaryFolder folder;
  Builder builder(Toolchain::detect(), "", folder.path() / "a cäche");
  const Recipe recipe{Language::cpp, "kernel.cpp", "int value = VALUE;", "#define VALUE 1"};
  const Build first = builder.start(recipe).get();
  ASSERT_TRUE(first.succeeded()) << first.log;
  EXPECT_FALSE(first.cached);
  EXPECT_TRUE(builder.start(recipe).get().cached);

  std::vector<Recipe> changed(3, recipe);
  changed[0].source += " ";
  changed[1].forced_include += "0";
  changed[2].flags = {"-O2"};
  for (const Recipe& other : changed) {
    const Build build = builder.start(other).get();
    EXPECT_TRUE(build.succeeded());
    EXPECT_NE(build.library, first.library);
  }
}

TEST(Builder, TheSameRecipeMayBuildTwiceAtOnce) {
  const TemporaryFolder folder;
  Builder builder(Toolchain::detect(), "", folder.path());
  const Recipe recipe{Language::cpp, "kernel.cpp", "int value;"};
  const auto one = builder.start(recipe);
  const auto two = builder.start(recipe);
  EXPECT_TRUE(fs::exists(one.get().library));
  EXPECT_EQ(one.get().library, two.get().library);
}

TEST(Flags, OnlyTheAllowListGetsThrough) {
  EXPECT_THAT(requested_flags("// flags: -use_fast_math --maxrregcount=96\n", Target::cuda).value(),
              ElementsAre("-use_fast_math", "--maxrregcount=96"));
  EXPECT_THAT(requested_flags("// flags: one for each row\n", Target::cuda).value(), ElementsAre());
  for (const std::string flag :
       {"-ccbin=sh", "-lcublas", "--maxrregcount=$(id)", "--maxrregcount=N", "-O2"}) {
    EXPECT_FALSE(requested_flags("// flags: " + flag, Target::cuda)) << flag;
  }
}

TEST(Diagnostics, KeepErrorsAndDropWarnings) {
  EXPECT_EQ(condense_errors("kernel.cu(3): warning #177-D: unused\n    int x;\n\n"
                            "kernel.cu(9): error: expected a \";\"\n    int y\n"),
            "kernel.cu(9): error: expected a \";\"\n    int y");
}

TEST(Diagnostics, ReportSpills) {
  EXPECT_EQ(summarize_resources(
                "ptxas info    : Compiling entry function '_Z4tileILi8EEvPf' for 'sm_90a'\n"
                "    8 bytes stack frame, 4 bytes spill stores, 4 bytes spill loads\n"
                "ptxas info    : Used 255 registers, 512 bytes smem\n"),
            "tile<8>: 255 registers, 512 bytes smem, 8 bytes stack frame, 4 bytes spill stores, 4 "
            "bytes spill loads");
}

TEST(Diagnostics, ReadDependenciesWithSpaces) {
  EXPECT_THAT(parse_dependencies("a.so : k.cu \\\n  /my\\ cuda/x.h\n"),
              ElementsAre("k.cu", "/my cuda/x.h"));
}

TEST(Toolchain, UsesTheArchitectureSpecificTargetWhereThereIsOne) {
  CudaToolkit toolkit;
  toolkit.major = 13;
  EXPECT_EQ(architecture_for(90, toolkit), "90a");
  EXPECT_EQ(architecture_for(86, toolkit), "86");
  toolkit.major = 11;
  EXPECT_EQ(architecture_for(90, toolkit), "90");
}

}  // namespace
}  // namespace hone::test
