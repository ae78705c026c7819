#include "model/reply.h"
#include "search/evolve_blocks.h"
#include "search/fingerprint.h"
#include "support/support.h"
#include "util/text.h"

namespace hone::test {
namespace {

const std::string kFile =
    "void run() {\n  int maxval = 1;\n  // =======\n  step();\n  if (xval) {\n    step();\n    "
    "last();\n  }\n}\n";

std::string edit(const std::string& search, const std::string& replacement) {
  return "<<<<<<< SEARCH\n" + search + "=======\n" + replacement + ">>>>>>> REPLACE\n";
}

std::string edited(const std::string& reply) {
  const auto kernel = parse_reply({reply}, kFile);
  return kernel ? kernel->source : kernel.error();
}

TEST(Edits, ApplyWhereTheyMatchOnce) {
  EXPECT_EQ(edited(edit("    step();\n", "    leap();\n")),
            replace_all(kFile, "    step", "    leap"));
  EXPECT_EQ(edited(edit("last();\n", "if (a)\n  b();\n")),
            replace_all(kFile, "last();", "if (a)\n      b();"));
  EXPECT_EQ(edited(edit("xval\n", "yval\n")), replace_all(kFile, "(xval", "(yval"))
      << "and not in maxval";
  EXPECT_EQ(edited(edit("    last();\n", "")), replace_all(kFile, "    last();\n", ""));
  EXPECT_EQ(edited(edit("  // =======\n", "  // ======= a\n")),
            replace_all(kFile, "=======", "======= a"));
  EXPECT_EQ(edited(replace_all(fenced(edit("void run() {\n", "void run(int) {\n") +
                                      edit("run(int)\n", "run(long)\n")),
                               "\n", "\r\n")),
            replace_all(kFile, "run()", "run(long)"));
}

TEST(Edits, ApplyWholeOrNotAtAll) {
  const std::string good = edit("last();\n", "end();\n");
  EXPECT_THAT(edited(good + edit("first();\n", "")),
              HasSubstr("edit 2 matches nowhere (`first();`)"));
  EXPECT_THAT(edited(good + edit("step();\n", "")),
              HasSubstr("edit 2 matches more than one place"));
  EXPECT_THAT(edited(edit("axval\n", "b\n")), HasSubstr("nowhere"));
  EXPECT_THAT(edited(edit("", "b\n")), HasSubstr("empty SEARCH"));
  EXPECT_THAT(edited(good + "<<<<<<< SEARCH\nend();\n=======\n"), HasSubstr("edit 2 is not"));
  EXPECT_THAT(edited(edit("last();\n", "last();\n")), HasSubstr("change nothing"));
}

TEST(Edits, YieldToReasoningAndToALaterWholeFile) {
  const std::string draft = edit("last();\n", "draft();\n");
  EXPECT_THAT(edited("<think>\n" + draft + "</think>\n" + edit("last();\n", "end();\n")),
              HasSubstr("end();"));
  EXPECT_EQ(edited(draft + "Or rather:\n" + fenced("void run() {}\n")), "void run() {}\n");
  EXPECT_THAT(edited(fenced(kFile) + "\nbecomes\n" + draft), HasSubstr("draft();"));
}

TEST(Plans, AreSplitAtTheirNumbersWithoutRepeats) {
  const auto plans =
      parse_plans({"<think>Plan 9: no</think>I see.\n## Plan 1: tile\nPlans need care.\n**Plan "
                   "2:** fuse\nPlan 3: Fuse"});
  EXPECT_THAT(plans.value(),
              testing::ElementsAre("## Plan 1: tile\nPlans need care.", "**Plan 2:** fuse"));
  EXPECT_THAT(parse_plans({"Just tile it."}).value(), testing::ElementsAre("Just tile it."));
  EXPECT_FALSE(parse_plans({" \n"}));
  EXPECT_THAT(parse_flags({"Because.\n**Flags:** `-O2 -x`"}).value(),
              testing::ElementsAre("-O2", "-x"));
  EXPECT_THAT(parse_flags({"Flags: None."}).value(), testing::IsEmpty());
}

const std::string kMarked =
    "// Mine.\nint a;\n// EVOLVE-BLOCK-START\nint b;\n// EVOLVE-BLOCK-END\nint c;  // keep\n";

TEST(EvolveBlocks, OnlyTheirInsideChanges) {
  const std::string inside = replace_all(kMarked, "int b", "long b");
  EXPECT_EQ(keep_to_blocks(kMarked, "// My idea.\n" + replace_all(inside, "int c", "\n  int c")),
            inside);
  for (const auto& [from, to] :
       {std::pair("int a", "long a"), {"// keep", ""}, {"// Mine.", "// flags: -O2"}}) {
    EXPECT_THAT(keep_to_blocks(kMarked, replace_all(inside, from, to)).error(),
                HasSubstr("outside"));
  }
  EXPECT_THAT(keep_to_blocks(kMarked, "int a;\nint b;\nint c;\n").error(), HasSubstr("markers"));
  EXPECT_THAT(check_markers("int a;\n// EVOLVE-BLOCK-END\n").error(), HasSubstr("line 2"));
  EXPECT_TRUE(check_markers("// Nothing here is in an EVOLVE-BLOCK-START.\n"));
  EXPECT_THAT(with_first_line(kMarked, "// flags: -O2"), HasSubstr("START\n// flags: -O2\nint b"));
}

TEST(Fingerprint, IgnoresOnlyWhatNoBuildCanSee) {
  EXPECT_EQ(fingerprint("// idea\nint a;\n\n  int b;  // why\n"), fingerprint("int a;\nint b;\n"));
  for (const auto& [left, right] :
       {std::pair("int a = 1;  // tune: 1, 2", "int a = 1;  // tune: 1, 3"),
        {"// flags: -O2\nint a;", "int a;"},
        {"f(\"a//b\");", "f(\"a//c\");"},
        {"// a \\\nint b;", "// a\nint b;"},
        {"/* // */ int a;", "/* // */ int b;"}}) {
    EXPECT_NE(fingerprint(left), fingerprint(right)) << left;
  }
}

}  // namespace
}  // namespace hone::test
