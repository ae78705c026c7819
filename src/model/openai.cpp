#include "model/openai.h"

#include <fmt/format.h>

#include <array>
#include <mutex>
#include <thread>

#include "model/http.h"
#include "util/clock.h"
#include "util/files.h"
#include "util/json.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr std::string_view kOpenAiUrl = "https://api.openai.com/v1";
constexpr int kAttempts = 6;
constexpr int kAttemptsWithoutServer = 3;
constexpr double kLongestWaitSeconds = 300;

// Waiting does not mend these.
constexpr std::array kBillingCodes = {"insufficient_quota", "credit_balance_exhausted",
                                      "spend_limit", "usage_limit", "billing"};

struct Fault {
  std::string message;
  bool worth_retrying = true;
};

using Attempt = tl::expected<Completion, Fault>;

// Servers send null, or another type, for nearly any field.
const Json& member(const Json& json, const char* key) {
  static const Json nothing;
  return json.is_object() && json.contains(key) ? json[key] : nothing;
}

std::string text_of(const Json& json) { return json.is_string() ? json.get<std::string>() : ""; }

void read_count(const Json& json, std::optional<int64_t>& count) {
  if (json.is_number_integer()) count = json.get<int64_t>();
}

Fault fault_from(const Json& body, std::string_view raw) {
  const Json& error = member(body.is_array() && !body.empty() ? body[0] : body, "error");
  std::string message = error.is_string() ? text_of(error) : text_of(member(error, "message"));
  if (message.empty()) message = trim(raw);
  const std::string code = text_of(member(error, "code")) + " " + text_of(member(error, "type"));
  const bool billing = std::any_of(kBillingCodes.begin(), kBillingCodes.end(),
                                   [&](const char* part) { return contains(code, part); });
  return {message, !billing};
}

// A streamed chunk or a whole response. Returns whether it ends the reply. Reasoning arrives in
// other fields, and is never read.
bool absorb(const Json& chunk, Completion& completion) {
  if (const std::string model = text_of(member(chunk, "model")); !model.empty())
    completion.model = model;
  read_count(member(member(chunk, "usage"), "prompt_tokens"), completion.input_tokens);
  read_count(member(member(chunk, "usage"), "completion_tokens"), completion.output_tokens);
  const Json& choices = member(chunk, "choices");
  if (!choices.is_array() || choices.empty()) return false;
  const Json& whole = member(choices[0], "message");
  const Json& message = whole.is_object() ? whole : member(choices[0], "delta");
  completion.text += text_of(member(message, "content"));
  const std::string finish = text_of(member(choices[0], "finish_reason"));
  if (finish == "length") completion.ending = Ending::truncated;
  if (finish == "content_filter" || !text_of(member(message, "refusal")).empty()) {
    completion.ending = Ending::refused;
  }
  return !finish.empty() || whole.is_object();
}

Attempt read_reply(const HttpResponse& response) {
  std::vector<std::string> pieces = event_data(response.body);
  // Some servers ignore the request to stream.
  if (pieces.empty()) pieces.push_back(response.body);
  Completion completion;
  bool ended = false;
  for (const std::string& data : pieces) {
    if (data.empty()) continue;
    if (data == "[DONE]") return completion;
    const Json chunk = Json::parse(data, nullptr, false);
    // A piece is missing, and the code with it.
    if (chunk.is_discarded() && !ended) break;
    if (!member(chunk, "error").is_null()) return tl::unexpected(fault_from(chunk, data));
    ended |= absorb(chunk, completion);
  }
  if (ended) return completion;
  return tl::unexpected(Fault{"the reply broke off before its end. " + response.transport_error});
}

Attempt interpret(const HttpResponse& response) {
  const long status = response.status;
  if (status == 0) return tl::unexpected(Fault{response.transport_error});
  if (status == 200) return read_reply(response);
  Fault fault = fault_from(Json::parse(response.body, nullptr, false), response.body);
  fault.worth_retrying &= status == 408 || status == 409 || status == 429 || status >= 500;
  const char* hint = status == 401 || status == 403 ? " (check OPENAI_API_KEY)"
                     : status == 404 ? " (check the model's name, and that --base-url ends in /v1)"
                                     : "";
  fault.message = fmt::format("HTTP {}{}: {}", status, hint, fault.message);
  return tl::unexpected(fault);
}

class OpenAiProvider : public Provider {
 public:
  OpenAiProvider(std::string model, ModelSettings settings)
      : model_(std::move(model)),
        settings_(std::move(settings)),
        key_(trim(environment_value("OPENAI_API_KEY"))) {
    std::string& url = settings_.base_url;
    if (url.empty()) url = environment_value("OPENAI_BASE_URL");
    if (url.empty()) url = kOpenAiUrl;
    while (url.ends_with('/')) url.pop_back();
    if (!url.starts_with("http://") && !url.starts_with("https://")) {
      throw UsageError("--base-url must look like http://localhost:8080/v1, not " + url);
    }
    if (url == kOpenAiUrl && key_.empty()) {
      throw MachineError("set OPENAI_API_KEY, or name a server that needs no key with --base-url");
    }
  }

  Completion complete(const std::string& prompt) override {
    std::vector<std::string> headers = {"Content-Type: application/json"};
    if (!key_.empty()) headers.push_back("Authorization: Bearer " + key_);
    const std::string body = request_body(prompt);
    for (int attempt = 1;; ++attempt) {
      wait_for_turn();
      const HttpResponse response = http_post(settings_.base_url + "/chat/completions", headers,
                                              body, settings_.idle_seconds);
      Attempt result = interpret(response);
      if (result) {
        if (result->model.empty()) result->model = model_;
        return std::move(*result);
      }
      const double pause = retry_after_seconds(response).value_or(0.25 * (1 << attempt));
      if (!result.error().worth_retrying || !(pause <= kLongestWaitSeconds) ||
          attempt >= (response.status == 0 ? kAttemptsWithoutServer : kAttempts)) {
        give_up(result.error().message);
      }
      hold_back(pause);
    }
  }

 private:
  std::string request_body(const std::string& prompt) const {
    Json body = {{"model", model_},
                 {"messages", Json::array({{{"role", "user"}, {"content", prompt}}})},
                 {"stream", true},
                 {"stream_options", {{"include_usage", true}}}};
    if (settings_.temperature) body["temperature"] = *settings_.temperature;
    // OpenAI's reasoning models refuse the old name, and some local servers read no other.
    if (settings_.max_tokens) {
      body[settings_.base_url == kOpenAiUrl ? "max_completion_tokens" : "max_tokens"] =
          *settings_.max_tokens;
    }
    return to_line(body);
  }

  [[noreturn]] void give_up(const std::string& message) const {
    // Servers quote a key that they reject.
    const std::string safe = key_.empty() ? message : replace_all(message, key_, "[key]");
    throw MachineError(
        fmt::format("the model at {} failed: {}", settings_.base_url, shorten(safe, 500)));
  }

  // One call's back-off holds for all of them.
  void hold_back(double seconds) {
    const std::lock_guard lock(mutex_);
    if (seconds > pause_.seconds_left()) pause_ = Deadline(seconds);
  }

  void wait_for_turn() {
    std::unique_lock lock(mutex_);
    while (!pause_.passed()) {
      const std::chrono::duration<double> left(pause_.seconds_left());
      lock.unlock();
      std::this_thread::sleep_for(left);
      lock.lock();
    }
  }

  std::string model_;
  ModelSettings settings_;
  std::string key_;
  std::mutex mutex_;
  Deadline pause_{0};
};

}  // namespace

std::unique_ptr<Provider> make_openai_provider(const std::string& model,
                                               const ModelSettings& settings) {
  return std::make_unique<OpenAiProvider>(model, settings);
}

}  // namespace hone
