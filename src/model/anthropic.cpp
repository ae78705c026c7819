#include "model/anthropic.h"

#include "model/http_provider.h"

namespace hone {
namespace {

// ANTHROPIC_BASE_URL is not read: by custom it lacks the /v1, and other tools set it for
// themselves.
constexpr Service kAnthropic{"https://api.anthropic.com/v1", nullptr, "ANTHROPIC_API_KEY",
                             "/messages"};
// The API requires a limit. It is halved for a model that refuses this one.
constexpr int64_t kDefaultTokens = 64000;

class Messages : public HttpProvider {
 public:
  using HttpProvider::HttpProvider;

 private:
  std::vector<std::string> headers(const std::string& key) const override {
    std::vector<std::string> lines = {"anthropic-version: 2026-10-21"};
    if (!key.empty()) lines.push_back("x-api-key: " + key);
    return lines;
  }

  Json request_body(const std::string& prompt, std::optional<int64_t> limit) const override {
    return {{"model", model()},
            {"max_tokens", limit.value_or(kDefaultTokens)},
            {"messages", Json::array({{{"role", "user"}, {"content", prompt}}})},
            {"stream", true}};
  }

  // Each count is the total so far, and the one for input leaves out what was cached.
  static void read_usage(const Json& usage, Completion& completion) {
    if (const auto output = count_of(member(usage, "output_tokens")))
      completion.output_tokens = output;
    auto input = count_of(member(usage, "input_tokens"));
    if (!input) return;
    for (const char* key : {"cache_creation_input_tokens", "cache_read_input_tokens"})
      *input += count_of(member(usage, key)).value_or(0);
    completion.input_tokens = std::max(completion.input_tokens, input);
  }

  static void read_block(const Json& block, Completion& completion) {
    const std::string type = text_of(member(block, "type"));
    if (type == "text" || type == "text_delta") completion.text += text_of(member(block, "text"));
  }

  bool absorb(const Json& event, Completion& completion) const override {
    const std::string type = text_of(member(event, "type"));
    const Json& message = type == "message_start" ? member(event, "message") : event;
    if (const std::string name = text_of(member(message, "model")); !name.empty())
      completion.model = name;
    read_usage(member(message, "usage"), completion);
    for (const Json& block : member(message, "content")) read_block(block, completion);
    read_block(member(event, "content_block"), completion);
    read_block(member(event, "delta"), completion);
    const std::string stop =
        text_of(member(type == "message_delta" ? member(event, "delta") : message, "stop_reason"));
    if (stop == "max_tokens" || stop == "model_context_window_exceeded")
      completion.ending = Ending::truncated;
    if (stop == "refusal") completion.ending = Ending::refused;
    return type == "message_stop" || type == "message";
  }
};

}  // namespace

std::unique_ptr<Provider> make_anthropic_provider(const std::string& model,
                                                  const ModelSettings& settings) {
  return std::make_unique<Messages>(kAnthropic, model, settings);
}

}  // namespace hone
