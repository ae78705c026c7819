#include "support/optimize_test.h"
#include "store/run_store.h"

namespace hone::test {
namespace {

TEST_F(Optimize, RepairsImprovesTunesAndConfirms) {
  files()["best.cpp"] = "// the task's own best";
  const ModelServer server([](const Received& request, size_t index) {
    if (index == 0) return streamed(reply_with(napping("mistake;")));
    if (index == 1) return streamed("```cpp\nextern", "length");
    const bool repair = contains(request.prompt(), "The verdict is `build_error`");
    return streamed(reply_with(repair ? napping("300;  // tune: 0, 300, 6000")
                                      : replace_all(napping("0;"), "n - 1 - i", "i")));
  });
  const Ran ran = start(model_at(server),
                        {"--strategy", "refine", "--max-calls", "5", "--width", "2", "--price-in",
                         "1", "--price-out", "10"},
                        {"OPENAI_API_KEY=planted-key"});
  ASSERT_EQ(ran.status, 0) << ran.err;
  EXPECT_EQ(ran.out, text("run/result.json"));
  const Json result = Json::parse(ran.out);
  EXPECT_EQ(result["faster"], true);
  EXPECT_EQ(result["kernel"], "best.cpp");
  EXPECT_EQ(result["search"]["calls"], 5);
  EXPECT_NEAR(result["search"]["usd"].get<double>(), 5 * 0.007, 1e-9);
  EXPECT_EQ(result["search"]["lineage"].size(), 4) << "start, mistake, repair, tuned";
  EXPECT_THAT(text("run/best.cpp"), HasSubstr("kNap = 0;  // tune:"));
  expect_builds_by_its_own_line(path("run/best.cpp"));
  EXPECT_EQ(run_hone({"check", path("task"), path("run/best.cpp")}).status, 0);

  const auto requests = server.requests();
  ASSERT_EQ(requests.size(), 5);
  EXPECT_THAT(
      requests[0].prompt(),
      testing::AllOf(HasSubstr("void run(const real* x, real* y, int64_t n, void* workspace)"),
                     HasSubstr("y is x in reverse"), HasSubstr("n=4096 (f32, normal inputs)"),
                     HasSubstr("GB/s"), HasSubstr("kNap = 3000"), Not(HasSubstr("own best"))));
  EXPECT_THAT(requests[2].prompt(), HasSubstr("cut off"));
  EXPECT_THAT(requests[2].prompt(), HasSubstr("was not declared"));
  EXPECT_THAT(requests[4].prompt(), HasSubstr("The verdict is `wrong`"));
  EXPECT_EQ(RunStore(path("run")).history().call(5).prompt, requests[4].prompt());
  EXPECT_THAT(text("run/run.db") + ran.err, Not(HasSubstr("planted-key")));
}

TEST_F(Optimize, TheInboxWaitsMovesAndIsAnswered) {
  ASSERT_EQ(start({"--model", "inbox", "--max-calls", "3", "--width", "2"}).status, 4);
  EXPECT_THAT(resume().err, HasSubstr("2.prompt.md"));
  fs::remove_all(path("task"));
  fs::rename(path("run"), path("moved hère"));

  write_file(path("moved hère/inbox/2.reply.md"), reply_with(napping("300;")));
  write_file(path("moved hère/inbox/1.reply.md"), "");
  const Ran partly = resume({}, "moved hère");
  EXPECT_EQ(partly.status, 4);
  EXPECT_THAT(partly.err, testing::AllOf(HasSubstr("#2 (model): pass"), HasSubstr("1.prompt.md"),
                                         Not(HasSubstr("2.prompt.md"))));

  const ModelServer server(Replies{streamed("No idea."), streamed(reply_with(napping("0;")))});
  for (const int status : {4, 0}) {
    ASSERT_EQ(run_hone({"answer", path("moved hère"), "--model", "openai:m", "--base-url",
                        server.base_url()})
                  .status,
              0);
    ASSERT_EQ(resume({}, "moved hère").status, status);
  }
  ASSERT_EQ(server.requests().size(), 2);
  EXPECT_EQ(server.requests()[1].prompt(), text("moved hère/inbox/3.prompt.md"));
  EXPECT_THAT(server.requests()[1].prompt(), HasSubstr("kNap = 300;"));
  EXPECT_THAT(text("moved hère/best.cpp"), HasSubstr("kNap = 0;"));
  EXPECT_EQ(RunStore(path("moved hère")).history().call(3).reply->model, "scripted-1");

  const std::string result = text("moved hère/result.json");
  EXPECT_TRUE(Json::parse(result)["search"]["usd"].is_null()) << "an unknown cost is not zero";
  EXPECT_EQ(resume({}, "moved hère").out, result) << "a confirmation is never tried again";
  EXPECT_EQ(resume({"--max-calls", "4"}, "moved hère").status, 4);
}

TEST_F(Optimize, TimesFromAnotherDeviceAreNotUsed) {
  ASSERT_EQ(start({"--model", "inbox", "--max-calls", "2", "--width", "1"}).status, 4);
  write_file(path("run/inbox/1.reply.md"), reply_with(napping("0;")));
  ASSERT_EQ(resume().status, 4);
  Database(path("run/run.db"))
      .run_script(
          "UPDATE verdicts SET device = 'other'; UPDATE run SET key = 'peers on other' WHERE key "
          "LIKE 'peers on %'");
  const Ran ran = resume({"--max-calls", "1"});
  EXPECT_EQ(ran.status, 0);
  EXPECT_THAT(ran.err,
              testing::AllOf(HasSubstr("#1 (start): pass"), HasSubstr("#2 (model): pass")));
}

TEST_F(Optimize, ARunOfSchemaVersion1GoesOn) {
  write_file(path("run/inbox/2.reply.md"), reply_with(napping("0;")));
  Database(path("run/run.db")).run_script(read_text_or_throw("tests/data/run_version_1.sql"));
  const Ran ran = resume();
  ASSERT_EQ(ran.status, 0) << ran.err;
  const Json search = Json::parse(ran.out)["search"];
  EXPECT_EQ(search["strategy"], "refine");
  EXPECT_EQ(search["calls"], 2);
  EXPECT_EQ(search["lineage"], Json({1, 2, 3}));
}

TEST_F(Optimize, AProviderFailureLosesNoReply) {
  const ModelServer server(
      Replies{streamed(reply_with(napping("0;"))),
              {R"({"error": {"message": "no credit", "code": "insufficient_quota"}})", 429},
              streamed("No idea.")});
  const Ran stopped = start(model_at(server), {"--max-calls", "2"});
  EXPECT_EQ(stopped.status, 3);
  EXPECT_THAT(stopped.err, testing::AllOf(HasSubstr("no credit"), HasSubstr("--resume")));
  EXPECT_EQ(Json::parse(resume().out)["faster"], true);
  EXPECT_EQ(server.requests().size(), 3);
}

TEST_F(Optimize, StopsAtTheLimitOnMoney) {
  const ModelServer server(Replies{streamed("No idea.")});
  const Ran ran =
      start(model_at(server), {"--max-usd", "0.03", "--price-in", "1", "--price-out", "10"});
  EXPECT_EQ(Json::parse(ran.out)["search"]["calls"], 4) << "each costs 0.007";
}

TEST_F(Optimize, StopsAtTheLimitOnTime) {
  const Ran ran = start({"--model", "inbox", "--max-minutes", "0"});
  EXPECT_EQ(Json::parse(ran.out)["search"]["calls"], 0);
}

TEST_F(Optimize, WithNoKernelItAsksForTheFirstOne) {
  files().erase("kernel.cpp");
  EXPECT_THAT(start({}).err, HasSubstr("name a --model"));
  files()["reference.cpp"] =
      "#include <unistd.h>\n" + replace_all(files()["reference.cpp"], "  for", "usleep(500); for");
  write_file(path("prompts/reply.md"), "Be brief.");
  const ModelServer server(Replies{streamed(reply_with(napping("0;")))});
  const Ran ran = start(model_at(server), {"--max-calls", "1", "--prompts", path("prompts")});
  EXPECT_EQ(Json::parse(ran.out)["faster"], true) << "than the reference";
  EXPECT_THAT(server.requests().at(0).prompt(),
              testing::AllOf(HasSubstr("no kernel to build on"), testing::EndsWith("Be brief.\n")));
}

TEST_F(Optimize, WithNoModelItTunesPastSettingsThatFail) {
  write_file(path("mine.cpp"),
             replace_all(napping("3000;  // tune: -1, 0, 100, 3000"), "if (kNap > 0)",
                         "if (kNap < 0) __builtin_trap(); if (kNap == 0) return;"));
  const Json result = Json::parse(start({"--from", path("mine.cpp")}).out);
  EXPECT_EQ(result["search"]["settings_tried"], 4);
  EXPECT_THAT(text("run/best.cpp"), HasSubstr("kNap = 100;"));
  EXPECT_THAT(start({}).err, HasSubstr("--resume"));
}

TEST_F(Optimize, WhenNothingIsFasterTheStartIsTheBest) {
  const ModelServer server(Replies{streamed(reply_with(napping("12000;")))});
  const Ran ran = start(model_at(server), {"--max-calls", "1"});
  EXPECT_EQ(ran.status, 0);
  const Json result = Json::parse(ran.out);
  EXPECT_EQ(result["faster"], false);
  EXPECT_EQ(result["speedup"], 1.0);
  EXPECT_THAT(text("run/best.cpp"), HasSubstr("kNap = 3000;"));
}

TEST_F(Optimize, AWeakTaskStopsTheRunBeforeAnyCall) {
  files()["check.cpp"] =
      "extern \"C\" const char* check(const real*, const real*, int64_t, const real*, double) { "
      "return nullptr; }";
  const Ran ran = start({"--model", "inbox"});
  EXPECT_EQ(ran.status, 2);
  EXPECT_THAT(ran.err, HasSubstr("accepts a kernel whose `y` is all zeros"));
  EXPECT_FALSE(fs::exists(path("run")));
}

TEST_F(Optimize, AWrongStartStopsTheRunBeforeAnyCall) {
  files()["kernel.cpp"] = replace_all(napping("0;"), "n - 1 - i", "i");
  const Ran ran = start({"--model", "inbox"});
  EXPECT_EQ(ran.status, 1);
  EXPECT_EQ(Json::parse(ran.out)["verdict"], "wrong");
  EXPECT_FALSE(fs::exists(path("run")));
}

TEST_F(Optimize, WritesTheFirstPromptsForACardThatIsElsewhere) {
  const Words flags = {"--card", path("card.json"), "--max-calls", "1"};
  write_file(path("card.json"), R"({"cpu": null})");
  EXPECT_THAT(start(flags).err, HasSubstr("needs --model inbox"));
  EXPECT_THAT(start(flags, {"--model", "inbox"}).err, HasSubstr("does not describe a cpu device"));

  Json card = Json::parse(run_hone({"doctor", "--json"}).out);
  card["cpu"]["device"] = "A far processor";
  write_file(path("card.json"), card.dump());
  ASSERT_EQ(start(flags, {"--model", "inbox"}).status, 4);
  EXPECT_THAT(text("run/inbox/1.prompt.md"),
              testing::AllOf(HasSubstr("A far processor"), HasSubstr("GB/s"),
                             HasSubstr("not measured yet"), HasSubstr("kNap = 3000")));
  write_file(path("run/inbox/1.reply.md"), reply_with(napping("0;")));
  const Ran ran = resume();
  ASSERT_EQ(ran.status, 0) << ran.err;
  EXPECT_EQ(Json::parse(ran.out)["faster"], true);

  // The start is held to account as soon as there is a device.
  fs::remove_all(path("run"));
  files()["kernel.cpp"] = replace_all(napping("0;"), "n - 1 - i", "i");
  ASSERT_EQ(start(flags, {"--model", "inbox"}).status, 4);
  write_file(path("run/inbox/1.reply.md"), reply_with(napping("0;")));
  EXPECT_THAT(resume().err, HasSubstr("the starting kernel is rejected"));
}

}  // namespace
}  // namespace hone::test
