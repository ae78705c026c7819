#include "support/optimize_test.h"

namespace hone::test {
namespace {

class OptimizeSuite : public Optimize {
 protected:
  OptimizeSuite() {
    write_task(path("suite/a"), files());
    write_task(path("suite/deep/b.2"), files());
  }

  Ran start_all(Words flags) const {
    flags.insert(flags.begin(), {"optimize", path("suite"), "--out", path("run"), "--json"});
    return run_hone(flags);
  }
};

TEST_F(OptimizeSuite, AllRunsShareOneInbox) {
  write_file(path("suite/broken/task.toml"), "nmae = 1");
  const Ran started = start_all({"--model", "inbox", "--max-calls", "1"});
  EXPECT_EQ(started.status, 4);
  EXPECT_THAT(started.err, testing::AllOf(HasSubstr("broken is left out"),
                                          HasSubstr("wait for replies: a, deep-b.2")));
  fs::remove_all(path("suite"));

  write_file(path("run/inbox/deep-b.2.1.reply.md"), reply_with(napping("300;")));
  const ModelServer server(Replies{streamed(reply_with(napping("0;")))});
  Words answer = model_at(server);
  answer.insert(answer.begin(), {"answer", path("run")});
  ASSERT_EQ(run_hone(answer).status, 0);
  ASSERT_EQ(server.requests().size(), 1);
  EXPECT_EQ(server.requests()[0].prompt(), text("run/inbox/a.1.prompt.md"));

  ASSERT_EQ(resume({}, "run/a").status, 0);
  const Ran ended = resume();
  EXPECT_EQ(ended.status, 0) << ended.err;
  EXPECT_EQ(ended.out, text("run/a/result.json") + text("run/deep-b.2/result.json"));
  EXPECT_THAT(text("run/a/best.cpp"), HasSubstr("kNap = 0;"));
  EXPECT_THAT(text("run/deep-b.2/best.cpp"), HasSubstr("kNap = 300;"));
}

TEST_F(OptimizeSuite, RetunesEachBestAndGoesPastARejectedOne) {
  write_file(path("suite/a/best.cpp"), replace_all(napping("0;"), "n - 1 - i", "i"));
  write_file(path("suite/deep/b.2/best.cpp"), napping("3000;  // tune: 0, 3000"));
  const Ran ran = start_all({"--from", "best.cpp"});
  EXPECT_EQ(ran.status, 1);
  EXPECT_THAT(ran.err, HasSubstr("have no kernel that passed: a"));
  EXPECT_THAT(text("run/deep-b.2/best.cpp"), HasSubstr("kNap = 0;"));
}

TEST_F(OptimizeSuite, FromFindsAFileInTheTasksFolder) {
  files()["best.cpp"] = napping("700;");
  ASSERT_EQ(start({"--from", "best.cpp", "--model", "inbox"}).status, 4);
  EXPECT_THAT(text("run/inbox/1.prompt.md"), HasSubstr("kNap = 700;"));
}

TEST_F(OptimizeSuite, RefusesAFolderInUseAndAnEmptyChoice) {
  EXPECT_THAT(start_all({"--filter", "c*"}).err, HasSubstr("matches no task"));
  EXPECT_FALSE(fs::exists(path("run")));
  write_file(path("run/notes.txt"), "mine");
  EXPECT_THAT(start_all({}).err, HasSubstr("is not an empty folder"));
}

}  // namespace
}  // namespace hone::test
