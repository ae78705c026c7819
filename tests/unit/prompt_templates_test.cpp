#include "search/prompt_templates.h"

#include "support/support.h"

namespace hone::test {
namespace {

TEST(PromptTemplates, AFieldsOwnBracesStayText) {
  const PromptTemplates templates(Fields{{"write.md", "{{{attempts}}} {{1, 2}} {{angle}}"}});
  EXPECT_EQ(templates.render("write.md", {{"attempts", "{{angle}}"}, {"angle", "go"}}),
            "{{{angle}}} {{1, 2}} go");
}

TEST(PromptTemplates, ReplacementsAreCheckedFirst) {
  const TemporaryFolder folder;
  const auto read = [&] { PromptTemplates::read_replacements(folder.path()); };
  write_file(folder.path() / "improve.md", "{{sorce}}");
  EXPECT_THAT(error_of(read), HasSubstr("did you mean `source`?"));
  fs::rename(folder.path() / "improve.md", folder.path() / "improv.md");
  EXPECT_THAT(error_of(read), HasSubstr("did you mean `improve.md`?"));
}

}  // namespace
}  // namespace hone::test
