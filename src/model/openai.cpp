#include "model/openai.h"

#include "model/http_provider.h"

namespace hone {
namespace {

constexpr Service kOpenAi{"https://api.openai.com/v1", "OPENAI_BASE_URL", "OPENAI_API_KEY",
                          "/chat/completions"};
constexpr Service kGemini{"https://generativelanguage.googleapis.com/v1beta/openai", nullptr,
                          "GEMINI_API_KEY", "/chat/completions"};

class ChatCompletions : public HttpProvider {
 public:
  using HttpProvider::HttpProvider;

 private:
  std::vector<std::string> headers(const std::string& key) const override {
    if (key.empty()) return {};
    return {"Authorization: Bearer " + key};
  }

  Json request_body(const std::string& prompt, std::optional<int64_t> limit) const override {
    Json body = {{"model", model()},
                 {"messages", Json::array({{{"role", "user"}, {"content", prompt}}})},
                 {"stream", true},
                 {"stream_options", {{"include_usage", true}}}};
    if (settings().temperature) body["temperature"] = *settings().temperature;
    if (settings().top_p) body["top_p"] = *settings().top_p;
    // OpenAI's reasoning models refuse the old name, and some local servers read no other.
    if (limit)
      body[settings().base_url == kOpenAi.url ? "max_completion_tokens" : "max_tokens"] = *limit;
    return body;
  }

  static void read_usage(const Json& usage, Completion& completion) {
    const auto input = count_of(member(usage, "prompt_tokens"));
    const auto output = count_of(member(usage, "completion_tokens"));
    if (input) completion.input_tokens = input;
    // Gemini's reasoning is paid for, and shows only in the total.
    const int64_t rest = input ? count_of(member(usage, "total_tokens")).value_or(0) - *input : 0;
    if (output) completion.output_tokens = std::max(*output, rest);
  }

  // Reasoning arrives in other fields, and is never read.
  bool absorb(const Json& chunk, Completion& completion) const override {
    if (const std::string name = text_of(member(chunk, "model")); !name.empty())
      completion.model = name;
    read_usage(member(chunk, "usage"), completion);
    const Json& choices = member(chunk, "choices");
    if (!choices.is_array() || choices.empty()) return false;
    const Json& whole = member(choices[0], "message");
    const Json& message = whole.is_object() ? whole : member(choices[0], "delta");
    completion.text += text_of(member(message, "content"));
    const std::string finish = text_of(member(choices[0], "finish_reason"));
    if (finish == "length") completion.ending = Ending::truncated;
    if (finish.starts_with("content_filter") || !text_of(member(message, "refusal")).empty()) {
      completion.ending = Ending::refused;
    }
    return !finish.empty() || whole.is_object();
  }
};

}  // namespace

std::unique_ptr<Provider> make_openai_provider(const std::string& model,
                                               const ModelSettings& settings) {
  return std::make_unique<ChatCompletions>(kOpenAi, model, settings);
}

std::unique_ptr<Provider> make_gemini_provider(const std::string& model,
                                               const ModelSettings& settings) {
  return std::make_unique<ChatCompletions>(kGemini, model, settings);
}

}  // namespace hone
