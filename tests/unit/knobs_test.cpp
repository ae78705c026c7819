#include "compile/knobs.h"

#include "support/support.h"
#include "util/text.h"

namespace hone::test {
namespace {

constexpr const char* kSource = R"(constexpr int kTile = 32;  // tune: 16, 32, 128
#define ROWS 8             // tune: 4, 16 (a divisor of the tile)
static constexpr bool kPad=true; // tune: true, false
constexpr int kThreads = kTile * ROWS;
// tune-require: kThreads <= 1024 && (kPad || kTile < 128)
)";

TEST(Knobs, RewritesOnlyTheValues) {
  const KnobSpace space = KnobSpace::parse(kSource).value();
  EXPECT_EQ(space.size(), 3 * 3 * 2) << "the written 8 counts as a value";
  EXPECT_EQ(space.source_with(space.as_written()), kSource);
  EXPECT_EQ(space.describe({2, 1, 1}), "kTile=128 ROWS=16 kPad=false");
  EXPECT_EQ(space.source_with({2, 1, 1}),
            replace_all(replace_all(replace_all(kSource, "= 32;", "= 128;"), "ROWS 8", "ROWS 16"),
                        "=true", "=false"));
}

TEST(Knobs, RequirementsSeeDerivedConstants) {
  const KnobSpace space = KnobSpace::parse(kSource).value();
  EXPECT_TRUE(space.allows({2, 0, 0}));
  EXPECT_FALSE(space.allows({2, 1, 0}));
  EXPECT_FALSE(space.allows({2, 0, 1}));
}

TEST(Knobs, ErrorsNameTheLine) {
  const std::map<std::string, std::string> cases = {
      {"// tune: 1, 2", "must follow one definition"},
      {"constexpr int a = 1, b = 2;  // tune: 1, 2", "must follow one definition"},
      {"constexpr int a = 1;  // tune: 1 2", "separated by commas"},
      {"constexpr int a = 1;  // tune:", "separated by commas"},
      {"// tune-require: a <", "at the end"},
      {"// tune-require: missing < 4", "`missing`"}};
  for (const auto& [line, complaint] : cases) {
    const auto space = KnobSpace::parse("\n" + line);
    ASSERT_FALSE(space) << line;
    EXPECT_THAT(space.error(), testing::StartsWith("line 2: "));
    EXPECT_THAT(space.error(), HasSubstr(complaint));
  }
}

}  // namespace
}  // namespace hone::test
