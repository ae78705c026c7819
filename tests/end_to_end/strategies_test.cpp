#include "store/run_store.h"
#include "support/optimize_test.h"

namespace hone::test {
namespace {

using testing::AllOf;
using Search = Optimize;

std::string edit(const std::string& from, const std::string& to) {
  return "Idea: edit.\n<<<<<<< SEARCH\n" + from + "\n=======\n" + to + "\n>>>>>>> REPLACE\n";
}

TEST_F(Search, EachAgentHasItsPartAndItsModel) {
  int flag_calls = 0;
  const ModelServer server([&](const Received& request, size_t /*index*/) {
    if (request.model() == "plans")
      return streamed("Plan 1: doze\nPlan 2: stumble\nPlan 3: one too many");
    if (request.model() == "mends") return streamed(reply_with(napping("0;")));
    if (request.model() == "flags")
      return streamed(++flag_calls == 1 ? "Flags: -O2; touch planted" : "Flags: -funroll-loops");
    return streamed(
        reply_with(napping(contains(request.prompt(), "Plan 1: doze") ? "1000;" : "mistake;")));
  });
  const Ran ran = start(model_at(server),
                        {"--strategy", "agents", "--max-calls", "14", "--width", "2",
                         "--constraint", "No {{source}}, please.", "--role", "planner=openai:plans",
                         "--role", "debugger=openai:mends", "--role", "compiler=openai:flags"});
  ASSERT_EQ(ran.status, 0) << ran.err;
  EXPECT_THAT(text("run/best.cpp"), HasSubstr("kNap = 0;"));
  EXPECT_THAT(ran.err, HasSubstr("may not hold -O2;"));
  const auto requests = server.requests();
  ASSERT_EQ(requests.size(), 14);
  EXPECT_THAT(requests[0].prompt(),
              AllOf(HasSubstr("You are the planner"), HasSubstr("Bound by memory latency"),
                    HasSubstr("- No {{source}}, please.")));
  EXPECT_THAT(requests[1].prompt(),
              AllOf(HasSubstr("You are the coder"), HasSubstr("Bound by"),
                    Not(HasSubstr("You are the planner")), Not(HasSubstr("too many"))));
  EXPECT_THAT(requests.back().prompt(), HasSubstr("times as fast as #"));
  EXPECT_THAT(text("run/run.db"), HasSubstr("// flags: -funroll-loops\n#include"));
}

TEST_F(Search, CodersAreAskedWithoutTheDevice) {
  ASSERT_EQ(start({"--model", "inbox", "--strategy", "agents", "--max-calls", "3"}).status, 4);
  write_file(path("run/inbox/1.reply.md"), "Plan 1: doze\nPlan 2: wake");
  const Ran ran =
      run_hone({"optimize", "--resume", path("run")}, {"PATH=/nowhere:/bin", "CXX=/nowhere"});
  EXPECT_EQ(ran.status, 4);
  EXPECT_THAT(ran.err, Not(HasSubstr("reference answers")));
  EXPECT_THAT(text("run/inbox/3.prompt.md"), HasSubstr("Plan 2: wake"));
}

TEST_F(Search, EvolutionEditsCrossesAndNeverBreedsFromAFailure) {
  const ModelServer server([](const Received& request, size_t index) {
    if (index == 0) return streamed(reply_with(napping("1000;")));
    if (index == 1)
      return streamed(reply_with("#if 0\n#include <immintrin.h>\n#endif\n" + napping("1100;")));
    if (contains(request.prompt(), "<<<<<<< SEARCH"))
      return streamed(edit("if (kNap > 0) usleep(kNap);", "usleep(kNap / 4);"));
    return streamed(reply_with(napping("mistake" + std::to_string(index) + ";")));
  });
  const Ran ran = start(model_at(server), {"--strategy", "evolve", "--max-calls", "14", "--width",
                                           "2", "--seed", "1", "--mix", "1=openai:other"});
  ASSERT_EQ(ran.status, 0) << ran.err;
  EXPECT_THAT(text("run/best.cpp"), HasSubstr("kNap / 4"));
  std::string prompts;
  std::set<std::string> models;
  for (const Received& request : server.requests()) {
    prompts += request.prompt();
    models.insert(request.model());
  }
  EXPECT_EQ(models.size(), 2);
  EXPECT_THAT(prompts, AllOf(HasSubstr("Another kernel that passed"), HasSubstr("was not declared"),
                             Not(HasSubstr("kNap = mistake"))));
}

TEST_F(Search, SamplingLearnsNothingAndARepeatIsNotJudgedAgain) {
  const ModelServer server([](const Received& /*request*/, size_t index) {
    return streamed(reply_with("// try " + std::to_string(index) + "\n" + napping("500;")));
  });
  const Ran ran = start(model_at(server), {"--strategy", "sample", "--max-calls", "50", "--plateau",
                                           "4", "--width", "1"});
  const Json search = Json::parse(ran.out)["search"];
  EXPECT_EQ(search["stopped"], "plateau");
  ASSERT_EQ(search["calls"], 5);
  // Above this stand the ceilings, which another test's doctor may measure anew meanwhile.
  const auto ending = [](const std::string& prompt) {
    return prompt.substr(prompt.find("# Advice"));
  };
  EXPECT_EQ(ending(server.requests().back().prompt()), ending(server.requests().front().prompt()));
  EXPECT_EQ(Database(path("run/run.db"))
                .query("SELECT DISTINCT us FROM verdicts WHERE candidate > 1")
                .size(),
            1);
}

TEST_F(Search, OnlyMarkedBlocksChange) {
  const auto marked = [](const std::string& nap) {
    return replace_all(napping(nap + "\n// EVOLVE-BLOCK-END"), "constexpr",
                       "// EVOLVE-BLOCK-START\nconstexpr");
  };
  files()["kernel.cpp"] = marked("3000;");
  const ModelServer server(Replies{streamed(reply_with(napping("0;"))),
                                   streamed(edit("usleep(kNap);", ";")),
                                   streamed(reply_with(marked("900;")))});
  const Ran ran = start(model_at(server), {"--max-calls", "3", "--width", "1"});
  EXPECT_EQ(Json::parse(ran.out)["search"]["candidates"], 2);
  EXPECT_THAT(text("run/best.cpp"), testing::EndsWith(marked("900;")));
  EXPECT_THAT(server.requests().at(0).prompt(), HasSubstr("marked what may change"));
  EXPECT_THAT(server.requests().at(2).prompt(),
              HasSubstr("changed text outside the EVOLVE-BLOCK markers"));
}

TEST_F(Search, ACommandIsAModelAndAFileHoldsTheSettings) {
  write_file(path("reply.md"), reply_with(napping("0;")));
  write_file(path("hone.toml"),
             "max_calls = 1\nmodel = 'command:cat " + path("reply.md").string() + "'");
  EXPECT_EQ(Json::parse(start({"--config", path("hone.toml")}).out)["faster"], true);
}

TEST_F(Search, ProfileWorksOnTheCpuAndRefusesAWrongKernel) {
  write_file(path("wrong.cpp"), replace_all(napping("0;"), "n - 1 - i", "i"));
  const Ran ran = run_hone({"profile", "tests/data/sleepy", "tests/data/sleepy/kernel.cpp",
                            path("wrong.cpp"), "--json"});
  EXPECT_EQ(ran.status, 1);
  const auto lines = split_lines(ran.out);
  ASSERT_EQ(lines.size(), 2) << ran.err;
  const Json profile = Json::parse(lines[0])["cases"].at(0);
  EXPECT_EQ(profile["bottleneck"], "memory latency");
  EXPECT_THAT(profile["findings"].at(0)["what"].get<std::string>(), HasSubstr("copy's rate"));
  EXPECT_EQ(Json::parse(lines[1])["verdict"], "wrong");
}

}  // namespace
}  // namespace hone::test
