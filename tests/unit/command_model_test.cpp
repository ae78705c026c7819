#include "model/provider.h"
#include "support/support.h"

namespace hone::test {
namespace {

std::optional<Completion> ask(const std::string& command, const ModelRequest& request = {"Hello"}) {
  return make_provider(
             {.name = "command:" + command, .idle_seconds = 2, .pass_env = {"AGENT_TOKEN"}})
      ->complete(request);
}

std::string failure_of(const std::string& command) {
  return error_of<MachineError>([&] { ask(command); });
}

TEST(CommandModel, ThePromptIsInputAndTheReplyIsOutput) {
  const std::string prompt = "$(exit 1) `exit 1` 'x" + std::string(300000, 'y');
  const Completion reply = ask("ls -A; echo noise >&2; cat", {prompt}).value();
  EXPECT_TRUE(reply.text == prompt) << "and the folder is empty";
  EXPECT_EQ(reply.output_tokens, std::nullopt);
}

TEST(CommandModel, SeesOnlyTheVariablesThatTheUserPasses) {
  setenv("OPENAI_API_KEY", "planted-key", 1);
  setenv("AGENT_TOKEN", "the-agents-own-token", 1);
  const std::string seen = ask("env").value().text;
  unsetenv("OPENAI_API_KEY");
  unsetenv("AGENT_TOKEN");
  EXPECT_THAT(seen,
              testing::AllOf(HasSubstr("AGENT_TOKEN=[AGENT_TOKEN]"), Not(HasSubstr("OPENAI"))));
}

TEST(CommandModel, FindsAProgramBesideTheUser) {
  const TemporaryFolder folder;
  write_file(folder.path() / "agent", "#!/bin/sh\necho \"$1\"");
  fs::permissions(folder.path() / "agent", fs::perms::owner_all);
  EXPECT_EQ(ask(fs::relative(folder.path() / "agent").string() + " 'two words'").value().text,
            "two words\n");
}

TEST(CommandModel, FailuresSayWhy) {
  EXPECT_THAT(failure_of("echo not logged in >&2; exit 7"),
              testing::AllOf(HasSubstr("status 7"), HasSubstr(": not logged in")));
  EXPECT_THAT(failure_of("sleep 60"), HasSubstr("--idle-seconds"));
  EXPECT_FALSE(ask("sleep 60", {"Hello", std::nullopt, Deadline(0.1)}));
  EXPECT_EQ(ask("yes").value().ending, Ending::truncated);
}

}  // namespace
}  // namespace hone::test
