// What a result rests on, and what happens when the finalist fails.

#include "support/support.h"
#include "task/task_folder.h"
#include "util/json.h"
#include "util/text.h"

namespace hone::test {
namespace {

TEST(Confirm, AResultSaysWhatWasCheckedAndWhatWasNot) {
  const TemporaryFolder folder;
  const fs::path kernel = folder.path() / "kernel.cpp";
  const auto result_of = [&](std::vector<std::string> flags) {
    flags.insert(flags.begin(), {"check", "tests/data/sleepy", kernel, "--json"});
    return Json::parse(run_hone(flags).out);
  };
  const std::string source = read_text_or_throw("tests/data/sleepy/kernel.cpp");
  write_file(kernel, source);
  const Json plain = result_of({});
  EXPECT_THAT(plain["checked"].dump(), HasSubstr("every output element"));
  EXPECT_THAT(plain["not_checked"].dump(), HasSubstr("accesses out of bounds"));

  const Json confirmed = result_of({"--confirm"});
  EXPECT_THAT(confirmed["checked"].dump(), HasSubstr("by AddressSanitizer"));
  EXPECT_EQ(confirmed["faster"], false) << "than itself";

  write_file(kernel,
             replace_all(source, "void run", "__attribute__((no_sanitize_address)) void run"));
  EXPECT_THAT(result_of({"--confirm"})["not_checked"].dump(), HasSubstr("the kernel turns it off"));
}

TEST(Confirm, AFinalistThatIsRightByLuckGivesWayToTheNext) {
  const TemporaryFolder folder;
  const fs::path run = folder.path() / "run";
  ASSERT_EQ(run_hone({"optimize", "tests/data/sleepy", "--out", run, "--model", "inbox",
                      "--max-calls", "2"})
                .status,
            4);
  const std::string source = read_text_or_throw("tests/data/sleepy/kernel.cpp");
  write_file(run / "inbox/1.reply.md",
             fenced(replace_all(source, "if (kNap > 0) usleep(kNap);",
                                "if (n % 2 == 1) (void)*(const volatile real*)&x[n];")));
  write_file(run / "inbox/2.reply.md", fenced(replace_all(source, "3000", "300")));
  const Ran ran = run_hone({"optimize", "--resume", run, "--json"});
  EXPECT_THAT(ran.err, testing::AllOf(HasSubstr("#2 (model): pass"),
                                      HasSubstr("#2 (model): wrong, its answers are right only")));
  const Json result = Json::parse(ran.out);
  EXPECT_EQ(result["faster"], true);
  EXPECT_EQ(result["search"]["lineage"], Json({1, 3}));
}

}  // namespace
}  // namespace hone::test
