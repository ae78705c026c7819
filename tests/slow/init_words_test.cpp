#include "support/model_server.h"
#include "support/support.h"
#include "task/task_folder.h"
#include "util/text.h"

namespace hone::test {
namespace {

std::string reply_with(const std::string& body) {
  return R"(```toml
name = "square"
description = "y is x squared."
args = [
  { name = "x", role = "in", type = "real", shape = ["n"] },
  { name = "y", role = "out", type = "real", shape = ["n"] },
  { name = "n", type = "i64" },
]
domain = { n = [1, 200] }
timed = [{ n = 100 }]
```
```cpp
#include <stdio.h>
#include <sys/socket.h>
extern "C" void reference(const real* x, real* y, int64_t n) {
)" + body +
         "\n}\n```\n";
}

constexpr const char* kSquare = "for (int64_t i = 0; i < n; ++i) y[i] = x[i] * x[i];";

TEST(InitDescribe, GoesThroughTheInboxToApproval) {
  const TemporaryFolder folder;
  const fs::path task = folder.path() / "task";
  const std::vector<std::string> command = {"init",     task,      "--describe",
                                            "square x", "--model", "inbox"};
  EXPECT_EQ(run_hone(command).status, 4);
  EXPECT_EQ(run_hone(command).status, 4);
  EXPECT_THAT(read_text_or_throw(task / "inbox/1.prompt.md"), HasSubstr("square x"));

  write_file(task / "inbox/1.reply.md", reply_with("y[0] = oops;"));
  EXPECT_EQ(run_hone(command).status, 4);
  EXPECT_THAT(read_text_or_throw(task / "inbox/2.prompt.md"), HasSubstr("'oops' was not declared"));

  write_file(task / "inbox/2.reply.md", reply_with(kSquare));
  const Ran shown = run_hone(command);
  ASSERT_EQ(shown.status, 0) << shown.err;
  for (const char* part : {kSquare, "reference is model-written", "found no weakness"})
    EXPECT_THAT(shown.out, HasSubstr(part));
  EXPECT_THAT(error_of([&] { load_task(task); }), HasSubstr("--approve"));
  EXPECT_EQ(run_hone({"init", task}).status, 2);

  const Ran approved = run_hone({"init", task, "--approve"});
  ASSERT_EQ(approved.status, 0) << approved.err;
  for (const auto& [name, text] : load_task(task).files)
    EXPECT_THAT(text, HasSubstr("model-written"));
}

TEST(InitDescribe, AWeakTaskIsSentBackAndTheCallsAreCapped) {
  const TemporaryFolder folder;
  const std::string lenient =
      "```cpp\nextern \"C\" const char* check(const real*, const real*, "
      "int64_t, const real*, double) { return nullptr; }\n```";
  const ModelServer weak({streamed("no files"), streamed(reply_with(kSquare) + lenient)});
  const Ran ran = run_hone({"init", folder.path(), "--describe", "square x", "--model", "openai:m",
                            "--base-url", weak.base_url(), "--max-calls", "2"});
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.err, HasSubstr("the task is weak"));
  ASSERT_EQ(weak.requests().size(), 2);
  EXPECT_THAT(weak.requests()[1].prompt(), HasSubstr("no code block with task.toml"));
  EXPECT_FALSE(fs::exists(folder.path() / "task.toml"));
}

// The reference gives no answer if it can do what this machine keeps a candidate from: open a file
// of this test's, or make a socket.
TEST(InitDescribe, BeforeApprovalTheReferenceIsConfined) {
  const Protections protections = Machine(Target::cpu).builder().protections();
  if (!protections.files && !protections.network) GTEST_SKIP() << describe_gaps(protections);
  const TemporaryFolder folder;
  const std::string mine = folder.path() / "mine";
  write_file(mine, "mine");
  std::string body;
  if (protections.files) body += "if (fopen(\"" + mine + "\", \"r\")) return;\n";
  if (protections.network) body += "if (socket(AF_INET, SOCK_STREAM, 0) >= 0) return;\n";
  const ModelServer server({streamed(reply_with(body + kSquare))});
  const fs::path task = folder.path() / "task";
  const Ran confined = run_hone({"init", task, "--describe", "square x", "--model", "openai:m",
                                 "--base-url", server.base_url(), "--max-calls", "1"});
  ASSERT_EQ(confined.status, 0) << confined.err;
  EXPECT_THAT(confined.out, HasSubstr("the reference ran"));
  EXPECT_THAT(run_hone({"init", task, "--approve"}).err, HasSubstr("is never set"));
}

}  // namespace
}  // namespace hone::test
