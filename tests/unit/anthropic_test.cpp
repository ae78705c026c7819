#include "model/provider.h"
#include "support/model_server.h"
#include "support/support.h"
#include "util/json.h"

namespace hone::test {
namespace {

using Replies = std::vector<Served>;
const std::map<std::string, std::string> kSoon = {{"retry-after", "0"}};

std::string event(const std::string& type, const std::string& fields = "{}") {
  Json data = Json::parse(fields);
  data["type"] = type;
  return "event: " + type + "\ndata: " + data.dump() + "\n\n";
}

std::string unfinished(const std::string& stop_reason = "end_turn") {
  return event("message_start", R"({"message": {"model": "served-1", "content": [], "usage":
             {"input_tokens": 10, "cache_read_input_tokens": 200, "cache_creation_input_tokens": 30, "output_tokens": 1}}})") +
         event("content_block_start",
               R"({"content_block": {"type": "thinking", "thinking": ""}})") +
         event("content_block_delta",
               R"({"delta": {"type": "thinking_delta", "thinking": "a draft"}})") +
         event("ping") +
         event("content_block_start", R"({"content_block": {"type": "text", "text": ""}})") +
         event("content_block_delta", R"({"delta": {"type": "text_delta", "text": "one "}})") +
         event("content_block_start", R"({"content_block": {"type": "text", "text": "two"}})") +
         event("message_delta", R"({"delta": {}, "usage": {"output_tokens": 40}})") +
         event("message_delta", R"({"delta": {"stop_reason": ")" + stop_reason +
                                    R"("}, "usage": {"output_tokens": 50}})");
}

Served whole(const std::string& stop_reason = "end_turn") {
  return {unfinished(stop_reason) + event("message_stop")};
}

std::string error(const std::string& type, const std::string& message) {
  return Json({{"type", "error"}, {"error", {{"type", type}, {"message", message}}}}).dump();
}

Completion ask(const ModelServer& server) {
  return make_provider({"anthropic:m", server.base_url()})->complete({"Hello"}).value();
}

TEST(Anthropic, JoinsTheTextBlocksAndCountsAllTokens) {
  const ModelServer server(Replies{whole()});
  setenv("ANTHROPIC_API_KEY", "planted-key", 1);
  const Completion reply = ask(server);
  unsetenv("ANTHROPIC_API_KEY");
  EXPECT_EQ(reply.text, "one two");
  EXPECT_EQ(reply.model, "served-1");
  EXPECT_EQ(reply.input_tokens, 240);
  EXPECT_EQ(reply.output_tokens, 50);
  const Received request = server.requests().at(0);
  EXPECT_EQ(request.path, "/v1/messages");
  EXPECT_EQ(request.headers.at("anthropic-version"), "2026-10-21");
  EXPECT_EQ(request.headers.at("x-api-key"), "planted-key");
  EXPECT_EQ(request.authorization, "");
  EXPECT_EQ(Json::parse(request.body),
            Json::parse(R"({"model": "m", "max_tokens": 64000, "stream": true,
      "messages": [{"role": "user", "content": "Hello"}]})"));
}

TEST(Anthropic, StopReasonsAreOutcomes) {
  EXPECT_EQ(ask(ModelServer(Replies{whole("max_tokens")})).ending, Ending::truncated);
  EXPECT_EQ(ask(ModelServer(Replies{whole("model_context_window_exceeded")})).ending,
            Ending::truncated);
  EXPECT_EQ(ask(ModelServer(Replies{whole("refusal")})).ending, Ending::refused);
}

TEST(Anthropic, RetriesWhatMayPass) {
  const ModelServer server(
      Replies{{error("overloaded_error", "busy"), 529, kSoon},
              {unfinished(), 200, kSoon},
              {unfinished() + "event: error\ndata: " + error("overloaded_error", "busy") + "\n\n",
               200, kSoon},
              {error("invalid_request_error", "max_tokens: 64000 > 32000"), 400},
              whole()});
  EXPECT_EQ(ask(server).text, "one two");
  ASSERT_EQ(server.requests().size(), 5);
  EXPECT_EQ(Json::parse(server.requests().back().body)["max_tokens"], 32000);
}

TEST(Anthropic, StopsAtOnceOnMoneyAndOnAWrongKey) {
  for (const auto& [fault, words] : std::vector<std::pair<Served, std::string>>{
           {{error("billing_error", "pay"), 402}, "pay"},
           {{error("invalid_request_error", "You have reached your usage limits"), 400},
            "usage limits"},
           {{error("authentication_error", "no"), 401}, "ANTHROPIC_API_KEY"}}) {
    const ModelServer server(Replies{fault});
    EXPECT_THAT(error_of<MachineError>([&] { ask(server); }), HasSubstr(words));
    EXPECT_EQ(server.requests().size(), 1);
  }
  EXPECT_THAT(error_of([] { check_model({.name = "anthropic:m", .temperature = 1}); }),
              HasSubstr("no temperature"));
}

}  // namespace
}  // namespace hone::test
