#include "search/refine.h"

#include "store/run_store.h"
#include "support/support.h"

namespace hone::test {
namespace {

class Refine : public testing::Test {
 protected:
  Refine() { store_.set_verdict(1, "card", timed(100)); }

  static Verdict timed(double us) { return {Status::pass, "", {{us}}}; }

  void reply(int64_t round, Purpose purpose, int64_t parent, const Verdict& verdict) {
    store_.add_calls({{0, round, purpose, parent}});
    const int64_t call = store_.history().call_count();
    store_.add_reply(call, {}, Candidate{0, Origin::model, parent, call});
    store_.set_verdict(call + 1, "card", verdict);
  }

  std::string plan(size_t count) {
    std::string text;
    for (const Wish& wish : plan_refinement(store_.history("card"), count)) {
      text +=
          std::string(kPurposeNames[wish.purpose]) + std::to_string(wish.parent.value_or(0)) + " ";
    }
    return text;
  }

 private:
  TemporaryFolder folder_;
  RunStore store_{folder_.path(), {}, "{}", Candidate{.origin = Origin::start}};
};

TEST_F(Refine, RepairsFailuresAndBuildsOnTheBest) {
  EXPECT_EQ(plan(2), "improve1 improve1 ");
  reply(1, Purpose::improve, 1, {Status::wrong});
  reply(1, Purpose::improve, 1, {Status::build_error});
  EXPECT_EQ(plan(2), "repair2 repair3 ");
  reply(1, Purpose::improve, 1, timed(50));
  EXPECT_EQ(plan(2), "repair2 improve4 ");
}

TEST_F(Refine, GivesUpAfterTwoRepairs) {
  reply(1, Purpose::improve, 1, {Status::wrong});
  reply(2, Purpose::repair, 2, {Status::wrong});
  EXPECT_EQ(plan(2), "repair3 improve1 ");
  reply(3, Purpose::repair, 3, {Status::wrong});
  EXPECT_EQ(plan(2), "improve1 improve1 ");
}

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
