// Nothing that was paid for is lost, and no cap is passed, with calls in flight.

#include <sys/resource.h>

#include <csignal>

#include "store/database.h"
#include "support/optimize_test.h"

namespace hone::test {
namespace {

class Interruption : public Optimize {
 protected:
  static Served slowly(Served served, double seconds) {
    served.stall_seconds = seconds;
    return served;
  }

  // In the background, with its process id in the file `pid`.
  std::unique_ptr<Process> launch(const ModelServer& server, const std::string& calls) {
    write_task(path("task"), files());
    return std::make_unique<Process>(
        Command{{"sh", "-c", R"(echo $$ >"$0"; exec "$@")", path("pid"),
                 executable_folder() / "hone", "optimize", path("task"), "--out", path("run"),
                 "--model", "openai:m", "--base-url", server.base_url(), "--max-calls", calls},
                {},
                inherited({"XDG_CACHE_HOME"})});
  }

  pid_t pid() const { return static_cast<pid_t>(parse_integer(trim(text("pid"))).value()); }

  int64_t replies_stored() const {
    return Database(path("run/run.db")).query("SELECT count(reply) FROM calls")[0][0].integer();
  }

  template <typename Condition>
  static bool comes_true(Process& process, const Condition& condition) {
    for (const Deadline deadline(100);
         !deadline.passed() && !process.ends_within(Deadline(0.02));) {
      if (condition()) return true;
    }
    return false;
  }
};

class Signals : public Interruption, public testing::WithParamInterface<int> {};

TEST_P(Signals, RepeatNoCallWhoseReplyHadArrived) {
  const Served fast = streamed(reply_with(napping("0;")));
  const ModelServer server(Replies{fast, slowly(fast, 6), streamed("No idea.")});
  // A test that a shell runs in the background starts with Ctrl-C ignored.
  std::signal(SIGINT, SIG_DFL);
  const auto process = launch(server, "2");
  ASSERT_TRUE(comes_true(*process, [&] {
    return server.requests().size() == 2 && replies_stored() == 1;
  })) << process->output();
  EXPECT_THAT(resume().err, HasSubstr("another hone is working"));
  kill(pid(), GetParam());
  ASSERT_TRUE(process->wait_until_ended(Deadline(3)));

  const Ran ran = resume();
  ASSERT_EQ(ran.status, 0) << ran.err;
  EXPECT_EQ(Json::parse(ran.out)["faster"], true);
  EXPECT_EQ(server.requests().size(), 3);
}

INSTANTIATE_TEST_SUITE_P(, Signals, testing::Values(SIGINT, SIGTERM, SIGKILL));

// A limit on the size of files stands in for the full disk.
TEST_F(Interruption, AReplyThatTheStoreHasNoRoomForIsKept) {
  const ModelServer server(
      Replies{slowly(streamed(std::string(20000, 'x') + "\n" + reply_with(napping("0;"))), 2)});
  const auto process = launch(server, "1");
  ASSERT_TRUE(comes_true(*process, [&] { return !server.requests().empty(); }))
      << process->output();
  const rlimit full{fs::file_size(path("run/run.db")), RLIM_INFINITY};
  ASSERT_EQ(prlimit(pid(), RLIMIT_FSIZE, &full, nullptr), 0);
  ASSERT_TRUE(process->wait_until_ended(Deadline(30)));
  EXPECT_EQ(process->exit_code(), 3);
  EXPECT_THAT(process->output(), HasSubstr("--resume"));
  EXPECT_EQ(replies_stored(), 0);

  const Json result = Json::parse(resume().out);
  EXPECT_EQ(result["faster"], true);
  EXPECT_EQ(result["search"]["output_tokens"], 500);
  EXPECT_EQ(server.requests().size(), 1);
}

TEST_F(Interruption, MoneyHoldsWhenEveryReplyIsAsLongAsItMayBe) {
  const ModelServer server([](const Received& request, size_t index) {
    const int64_t tokens =
        index == 0 ? 300 : Json::parse(request.body).at("max_tokens").get<int64_t>();
    const Json reply = {
        {"choices", {{{"message", {{"content", "No idea."}}}}}},
        {"usage", {{"prompt_tokens", request.prompt().size() / 3}, {"completion_tokens", tokens}}}};
    return slowly({reply.dump()}, 0.2);
  });
  const Ran ran = start(model_at(server),
                        {"--max-usd", "1", "--price-in", "1", "--price-out", "10", "--width", "8"});
  const Json search = Json::parse(ran.out)["search"];
  EXPECT_EQ(search["stopped"], "money");
  EXPECT_THAT(search["usd"].get<double>(), testing::AllOf(testing::Gt(0.6), testing::Le(1)));
}

TEST_F(Interruption, CallsFlyTogetherAndEndWithTheMinutes) {
  const ModelServer server(Replies{slowly(streamed(reply_with(napping("0;"))), 15)});
  const Ran ran = start(model_at(server), {"--max-minutes", "0.1", "--width", "3"});
  const Json search = Json::parse(ran.out)["search"];
  EXPECT_EQ(server.requests().size(), 3);
  EXPECT_EQ(search["calls"], 0);
  EXPECT_EQ(search["stopped"], "minutes");
}

}  // namespace
}  // namespace hone::test
