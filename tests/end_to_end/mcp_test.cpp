#include <fcntl.h>
#include <sys/stat.h>

#include "support/optimize_test.h"

namespace hone::test {
namespace {

class Mcp : public Optimize {
 protected:
  void SetUp() override {
    write_task(path("task"), files());
    ASSERT_EQ(mkfifo(path("requests").c_str(), 0600), 0);
    requests_ = UniqueFd(open(path("requests").c_str(), O_RDWR | O_CLOEXEC));
    server_.emplace(Command{{executable_folder() / "hone", "mcp"},
                            path(""),
                            inherited({"XDG_CACHE_HOME"}),
                            path("requests")});
  }

  // The next line of output, which is standard error's too.
  Json exchange(const std::string& line) {
    EXPECT_EQ(write(requests_.get(), (line + "\n").c_str(), line.size() + 1), line.size() + 1);
    const Deadline deadline(100);
    while (server_->output().find('\n', read_) == std::string::npos && !deadline.passed())
      server_->ends_within(Deadline(0.01));
    const std::string answer = first_line(server_->output().substr(read_));
    read_ += answer.size() + 1;
    return Json::parse(answer);
  }

  Json ask(const std::string& method, const Json& parameters = Json::object()) {
    return exchange(
        Json({{"jsonrpc", "2.0"}, {"id", "a"}, {"method", method}, {"params", parameters}}).dump());
  }

  Json call(const std::string& tool, const Json& arguments) {
    return ask("tools/call", {{"name", tool}, {"arguments", arguments}})["result"];
  }

  Json finished(const std::string& tool, const Json& arguments) {
    Json report = call(tool, arguments)["structuredContent"];
    while (report["state"] == "running")
      report = call("status", {{"job", report["job"]}, {"wait_seconds", 50}})["structuredContent"];
    return report;
  }

  std::string complaint(const std::string& tool, const Json& arguments) {
    const Json result = call(tool, arguments);
    return result["isError"] == true ? result["content"][0]["text"] : "none";
  }

  bool ends_with_its_input() {
    requests_ = UniqueFd();
    return server_->wait_until_ended(Deadline(10)) && server_->exit_code() == 0;
  }

 private:
  UniqueFd requests_;
  std::optional<Process> server_;
  size_t read_ = 0;
};

TEST_F(Mcp, SpeaksBothRevisionsAndSurvivesNonsense) {
  const auto at = [](const char* version) {
    return Json{{"_meta", {{"io.modelcontextprotocol/protocolVersion", version}}}};
  };
  EXPECT_EQ(ask("initialize", {{"protocolVersion", "2025-06-18"}})["result"]["protocolVersion"],
            "2025-06-18");
  EXPECT_EQ(ask("tools/list")["result"]["tools"].size(), 6);
  EXPECT_EQ(ask("server/discover", at("2026-07-28"))["result"]["supportedVersions"].back(),
            "2026-07-28");
  const Json list = ask("tools/list", at("2026-07-28"))["result"];
  EXPECT_EQ(list["resultType"], "complete");
  EXPECT_TRUE(list.contains("ttlMs") && list.contains("cacheScope"));
  EXPECT_EQ(ask("ping", at("1999-01-01"))["error"]["code"], -32022);
  EXPECT_EQ(exchange("{\"id")["error"]["code"], -32700);
  EXPECT_EQ(exchange(std::string(30000, '[') + std::string(30000, ']'))["error"]["code"], -32600);
  EXPECT_EQ(ask("resources/list")["error"]["code"], -32601);
  EXPECT_EQ(ask("tools/call", {{"name", 3}})["error"]["code"], -32602);

  EXPECT_THAT(complaint("check", {{"task", "task"}, {"kernels", "k.cpp"}}),
              HasSubstr("array of strings"));
  EXPECT_THAT(complaint("check", {{"task", "task"}, {"kernels", {"--help"}}}),
              HasSubstr("cannot read ./--help"));
  EXPECT_THAT(complaint("status", {{"job", 9}}), HasSubstr("no job 9"));
  EXPECT_THAT(
      complaint("start_search", {{"task", "task"}, {"out", "run"}, {"model", "command:true"}}),
      HasSubstr("may not name a command"));
  EXPECT_TRUE(ends_with_its_input());
}

TEST_F(Mcp, ChecksProfilesAndTunes) {
  write_file(path("wrong.cpp"), replace_all(napping("0;"), "n - 1 - i", "i"));
  write_file(path("knobs.cpp"), napping("3000;  // tune: 0, 3000"));
  const Json checked =
      finished("check", {{"task", "task"}, {"kernels", {"knobs.cpp", "wrong.cpp"}}});
  EXPECT_EQ(checked["state"], "done");
  EXPECT_EQ(checked["results"].at(1)["verdict"], "wrong");
  EXPECT_EQ(finished("profile", {{"task", "task"}, {"kernels", {"knobs.cpp"}}})["results"].at(
                0)["cases"][0]["bottleneck"],
            "memory latency");
  EXPECT_EQ(
      finished("tune", {{"task", "task"}, {"kernel", "knobs.cpp"}, {"out", "run"}})["results"].at(
          0)["faster"],
      true);
}

TEST_F(Mcp, ASearchWaitsIsCancelledAndGoesOn) {
  const Json waiting = finished("start_search", {{"task", "task"},
                                                 {"out", "run"},
                                                 {"model", "inbox"},
                                                 {"max_calls", 1},
                                                 {"constraints", {"[a, b]"}}});
  ASSERT_EQ(waiting["state"], "waiting") << waiting;
  EXPECT_THAT(read_text_or_throw(waiting["inbox"].at(0)["prompt"].get<std::string>()),
              HasSubstr("- [a, b]"));
  write_file(waiting["inbox"][0]["reply"].get<std::string>(), reply_with(napping("0;")));
  const Json running =
      call("start_search", {{"resume", "run"}, {"wait_seconds", 0}})["structuredContent"];
  EXPECT_EQ(call("cancel", {{"job", running["job"]}})["structuredContent"]["state"], "cancelled");
  EXPECT_EQ(finished("start_search", {{"resume", "run"}})["results"].at(0)["faster"], true);
}

}  // namespace
}  // namespace hone::test
