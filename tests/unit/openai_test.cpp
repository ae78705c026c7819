#include "model/http.h"
#include "model/provider.h"
#include "support/model_server.h"
#include "support/support.h"
#include "util/json.h"

namespace hone::test {
namespace {

using Replies = std::vector<Served>;
const std::map<std::string, std::string> kSoon = {{"retry-after-ms", "1"}};

Completion ask(const ModelServer& server) {
  return make_provider({.name = "openai:m", .base_url = server.base_url() + "/", .idle_seconds = 1})
      ->complete({"Hello"})
      .value();
}

std::string failure_of(const ModelServer& server) {
  return error_of<MachineError>([&] { ask(server); });
}

TEST(OpenAi, JoinsAStreamAndSendsNothingUnasked) {
  const std::string text(200, 'x');
  const ModelServer server(Replies{streamed(text)});
  const Completion reply = ask(server);
  EXPECT_EQ(reply.text, text);
  EXPECT_EQ(reply.model, "scripted-1");
  EXPECT_EQ(reply.input_tokens, 2000);
  EXPECT_EQ(reply.output_tokens, 500);
  EXPECT_EQ(server.requests()[0].authorization, "");
  EXPECT_EQ(Json::parse(server.requests()[0].body), Json::parse(R"({"model": "m", "stream": true,
      "stream_options": {"include_usage": true}, "messages": [{"role": "user", "content": "Hello"}]})"));
}

TEST(OpenAi, SendsWhatTheUserSet) {
  const ModelServer server(Replies{streamed("ok")});
  make_provider({"openai:m", server.base_url(), 0.5, 900})->complete({"Hello"});
  const Json request = Json::parse(server.requests()[0].body);
  EXPECT_EQ(request["temperature"], 0.5);
  EXPECT_EQ(request["max_tokens"], 900);
}

TEST(OpenAi, TakesAWholeResponseWithUnknownUsage) {
  const Completion reply =
      ask(ModelServer(Replies{{R"({"choices": [{"message": {"content": "ok"}}]})"}}));
  EXPECT_EQ(reply.text, "ok");
  EXPECT_EQ(reply.input_tokens, std::nullopt);
}

TEST(OpenAi, TruncationAndRefusalAreOutcomes) {
  EXPECT_EQ(ask(ModelServer(Replies{streamed("", "length")})).ending, Ending::truncated);
  EXPECT_EQ(ask(ModelServer(Replies{streamed("", "content_filter")})).ending, Ending::refused);
}

TEST(OpenAi, RetriesWhatMayPass) {
  const std::string whole = streamed(std::string(300, 'x')).body;
  const ModelServer server(
      Replies{{"<html>Bad gateway</html>", 502, kSoon},
              {R"([{"error": {"message": "slow down"}}])", 429, kSoon},
              {whole.substr(0, whole.size() / 2), 200, kSoon},
              {"data: {\"error\": {\"message\": \"overloaded\"}}\n\ndata: [DONE]\n\n", 200, kSoon},
              {whole, 200, kSoon, 3},
              streamed("ok")});
  EXPECT_EQ(ask(server).text, "ok");
  EXPECT_EQ(server.requests().size(), 6);
}

TEST(OpenAi, GivesUpInTheEnd) {
  const ModelServer server(Replies{{"busy", 503, kSoon}});
  EXPECT_THAT(failure_of(server), HasSubstr("HTTP 503: busy"));
  EXPECT_EQ(server.requests().size(), 6);
}

TEST(OpenAi, StopsAtOnceOnBillingAndNeverQuotesTheKey) {
  setenv("OPENAI_API_KEY", "planted-key", 1);
  const ModelServer broke(
      Replies{{R"({"error": {"message": "no credit", "code": "insufficient_quota"}})", 429}});
  const ModelServer strict(Replies{{R"({"error": {"message": "bad key planted-key"}})", 401}});
  EXPECT_THAT(failure_of(broke), HasSubstr("no credit"));
  EXPECT_THAT(failure_of(strict),
              testing::AllOf(HasSubstr("OPENAI_API_KEY"), Not(HasSubstr("planted-key"))));
  unsetenv("OPENAI_API_KEY");
  EXPECT_EQ(broke.requests().size(), 1);
  ASSERT_EQ(strict.requests().size(), 1);
  EXPECT_EQ(strict.requests()[0].authorization, "Bearer planted-key");
}

TEST(OpenAi, StopsAtOnceOnWhatWaitingCannotMend) {
  const std::vector<std::pair<Served, std::string>> faults = {
      {{R"({"error": {"message": "empty", "code": "credit_balance_exhausted"}})", 429}, "empty"},
      {{R"({"error": {"message": "over", "code": "project_spend_limit_exceeded"}})", 429}, "over"},
      {{R"({"error": {"code": 400, "message": "too long", "type": "exceed_context_size_error"}})",
        400},
       "raise the server's context size"},
      {{"<html>Not found</html>", 404}, "ends in /v1"},
      {{"later", 429, {{"Retry-After", "86400"}}}, "later"}};
  for (const auto& [fault, words] : faults) {
    const ModelServer server(Replies{fault});
    EXPECT_THAT(failure_of(server), HasSubstr(words));
    EXPECT_EQ(server.requests().size(), 1) << words;
  }
}

TEST(OpenAi, ADeadEndpointIsGivenUpQuickly) {
  const std::string url = ModelServer(Replies{streamed("")}).base_url();
  const Stopwatch watch;
  EXPECT_THAT(error_of<MachineError>([&] {
                make_provider({"openai:m", url})->complete({"Hello"});
              }),
              HasSubstr(url));
  EXPECT_LT(watch.seconds(), 10);
}

TEST(OpenAi, OneCallsPauseHoldsForAll) {
  const ModelServer server(
      Replies{{"", 408, {{"retry-after-ms", "2000"}}}, {"", 409, kSoon}, streamed("ok")});
  const auto provider = make_provider({"openai:m", server.base_url()});
  const Stopwatch watch;
  EXPECT_FALSE(provider->complete({"first", std::nullopt, Deadline(1)}))
      << "its deadline came first";
  EXPECT_EQ(provider->complete({"second"}).value().text, "ok");
  EXPECT_GE(watch.seconds(), 2);
}

TEST(OpenAi, TakesBackItsOwnChoicesWhenRefused) {
  const auto refusal = [](const std::string& message) {
    return Served{Json({{"error", {{"message", message}}}}).dump(), 400};
  };
  const ModelServer server(Replies{refusal("Unknown name \"stream_options\""),
                                   refusal("max_tokens is too large"),
                                   refusal("Use 'max_completion_tokens' instead"), streamed("ok")});
  EXPECT_EQ(make_provider({"openai:m", server.base_url()})->complete({"Hello", 32000}).value().text,
            "ok");
  const Json last = Json::parse(server.requests().back().body);
  EXPECT_FALSE(last.contains("stream_options") || last.contains("max_tokens"));
  EXPECT_EQ(last["max_completion_tokens"], 16000);
}

TEST(OpenAi, AKeyInAReplyIsBlotted) {
  setenv("MY_KEY", "planted-long-key", 1);
  const ModelServer server(Replies{streamed("You sent planted-long-key.")});
  const auto provider =
      make_provider({.name = "openai:m", .base_url = server.base_url(), .key_variable = "MY_KEY"});
  unsetenv("MY_KEY");
  EXPECT_EQ(provider->complete({"Hello"}).value().text, "You sent [key].");
  EXPECT_THAT(error_of([] {
                make_provider({"openai:m", "http://me:secret@127.0.0.1/v1"});
              }),
              testing::AllOf(HasSubstr("no password"), Not(HasSubstr("secret"))));
}

Served quota_error(const std::string& quota) {
  return {
      R"([{"error": {"code": 429, "message": "quota", "details": [{"violations": [{"quotaId": ")" +
          quota + R"("}]}, {"retryDelay": "1.5s"}]}}])",
      429};
}

TEST(Gemini, WaitsAsTheBodySaysAndCountsReasoning) {
  const ModelServer server(Replies{
      quota_error("RequestsPerMinute"),
      {R"({"choices": [{"message": {"content": "ok"}}], "usage": {"prompt_tokens": 10, "completion_tokens": 5, "total_tokens": 115}})"},
      quota_error("RequestsPerDayPerProject")});
  setenv("GEMINI_API_KEY", "planted-key", 1);
  const auto provider = make_provider({"gemini:m", server.base_url()});
  unsetenv("GEMINI_API_KEY");
  const Stopwatch watch;
  EXPECT_EQ(provider->complete({"Hello"}).value().output_tokens, 105);
  EXPECT_GE(watch.seconds(), 1.5);
  EXPECT_THAT(error_of<MachineError>([&] { provider->complete({"Hello"}); }), HasSubstr("quota"));
  ASSERT_EQ(server.requests().size(), 3) << "a daily quota is final";
  EXPECT_EQ(server.requests()[0].authorization, "Bearer planted-key");
  EXPECT_THAT(error_of<MachineError>([] { make_provider({"gemini:m"}); }),
              HasSubstr("GEMINI_API_KEY"));
}

TEST(OpenAi, ReadsEveryFormOfRetryAfter) {
  EXPECT_EQ(retry_after_seconds({429, {{"retry-after-ms", "1500"}, {"retry-after", "9"}}, "", ""}),
            1.5);
  EXPECT_EQ(retry_after_seconds({429, {{"retry-after", "9"}}, "", ""}), 9);
  EXPECT_EQ(retry_after_seconds({429, {{"retry-after", "Sun, 06 Nov 1994 08:49:37 GMT"}}, "", ""}),
            0);
  EXPECT_EQ(retry_after_seconds({429, {{"retry-after", "soon"}}, "", ""}), std::nullopt);
}

TEST(OpenAi, NoticesAPromptThatTheServerCut) {
  const std::string prompt(40000, 'x');
  EXPECT_THAT(cut_prompt_warning(prompt, {.text = "", .input_tokens = 4096}), HasSubstr("context"));
  EXPECT_EQ(cut_prompt_warning(prompt, {.text = "", .input_tokens = 11000}), "");
}

}  // namespace
}  // namespace hone::test
