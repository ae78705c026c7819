#include "model/http_provider.h"

#include <fmt/format.h>

#include <thread>

#include "model/secrets.h"
#include "util/files.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr int kAttempts = 6;
constexpr int kAttemptsWithoutServer = 3;
constexpr double kLongestWaitSeconds = 300;
constexpr int64_t kLeastTokenLimit = 4000;
constexpr int64_t kMostCountedTokens = int64_t{1} << 40;

// Waiting mends none of these. The last is in the name of a daily quota.
constexpr std::array kFinalCodes = {
    "insufficient_quota",   "credit_balance_exhausted", "spend_limit", "usage_limit", "billing",
    "authentication_error", "exceed_context_size",      "PerDay"};

}  // namespace

HttpProvider::HttpProvider(const Service& service, std::string model, ModelSettings settings)
    : model_(std::move(model)), settings_(std::move(settings)), path_(service.path) {
  const bool named_a_key = !settings_.key_variable.empty();
  if (!named_a_key) settings_.key_variable = service.key_variable;
  key_ = trim(environment_value(settings_.key_variable.c_str()));
  if (key_.find_first_of("\r\n") != std::string::npos) {
    throw UsageError(settings_.key_variable + " holds more than one line");
  }
  std::string& url = settings_.base_url;
  if (url.empty() && service.url_variable != nullptr) url = environment_value(service.url_variable);
  check_model(settings_);
  if (url.empty()) url = service.url;
  while (url.ends_with('/')) url.pop_back();
  if (!url.starts_with("http://") && !url.starts_with("https://")) {
    throw UsageError("--base-url must look like http://localhost:8080/v1, not " + url);
  }
  if (key_.empty() && (url == service.url || named_a_key)) {
    throw MachineError(
        fmt::format("set {} for {}, or name a server that needs no key with --base-url",
                    settings_.key_variable, settings_.name));
  }
}

const Json& HttpProvider::member(const Json& json, const char* key) {
  static const Json nothing;
  return json.is_object() && json.contains(key) ? json[key] : nothing;
}

std::string HttpProvider::text_of(const Json& json) {
  return json.is_string() ? json.get<std::string>() : "";
}

std::optional<int64_t> HttpProvider::count_of(const Json& json) {
  if (!json.is_number_unsigned() || json.get<uint64_t>() > kMostCountedTokens) return std::nullopt;
  return json.get<int64_t>();
}

Fault HttpProvider::fault_from(const Json& body, std::string_view raw) {
  const Json& error = member(body.is_array() && !body.empty() ? body[0] : body, "error");
  Fault fault{error.is_string() ? text_of(error) : text_of(member(error, "message"))};
  if (fault.message.empty()) fault.message = trim(raw);
  std::string codes = text_of(member(error, "code")) + " " + text_of(member(error, "type"));
  for (const Json& detail : member(error, "details")) {
    const std::string delay = text_of(member(detail, "retryDelay"));
    if (delay.ends_with('s')) fault.pause_seconds = parse_number(delay.substr(0, delay.size() - 1));
    for (const Json& violation : member(detail, "violations"))
      codes += text_of(member(violation, "quotaId"));
  }
  fault.worth_retrying = std::none_of(kFinalCodes.begin(), kFinalCodes.end(),
                                      [&](const char* part) { return contains(codes, part); });
  if (contains(codes, "context"))
    fault.message += " (the prompt does not fit: raise the server's context size)";
  return fault;
}

HttpProvider::Attempt HttpProvider::read_reply(const HttpResponse& response) const {
  std::vector<std::string> pieces = event_data(response.body);
  // Some servers ignore the request to stream.
  if (pieces.empty()) pieces.push_back(response.body);
  Completion completion;
  bool ended = false;
  for (const std::string& data : pieces) {
    if (data.empty()) continue;
    if (data == "[DONE]") return completion;
    const Json event = Json::parse(data, nullptr, false);
    // A piece is missing, and the code with it.
    if (event.is_discarded() && !ended) break;
    if (!member(event, "error").is_null()) return tl::unexpected(fault_from(event, data));
    ended |= absorb(event, completion);
  }
  if (ended) return completion;
  return tl::unexpected(Fault{"the reply broke off before its end. " + response.transport_error});
}

HttpProvider::Attempt HttpProvider::interpret(const HttpResponse& response) const {
  const long status = response.status;
  if (status == 0) return tl::unexpected(Fault{response.transport_error});
  if (status == 200) return read_reply(response);
  Fault fault = fault_from(Json::parse(response.body, nullptr, false), response.body);
  fault.worth_retrying &= status == 408 || status == 409 || status == 429 || status >= 500;
  const std::string hint =
      status == 401 || status == 403 ? " (check " + settings_.key_variable + ")"
      : status == 404                ? " (check the model's name, and that --base-url ends in /v1)"
                                     : "";
  fault.message = fmt::format("HTTP {}{}: {}", status, hint, fault.message);
  return tl::unexpected(fault);
}

// Takes back a choice of ours that the server names in its refusal.
bool HttpProvider::mend(Json& body, const std::string& complaint) const {
  if (contains(complaint, "stream_options")) return body.erase("stream_options") > 0;
  if (contains(complaint, "max_completion_tokens") && body.contains("max_tokens")) {
    body["max_completion_tokens"] = int64_t{body["max_tokens"]};
    return body.erase("max_tokens") > 0;
  }
  for (const char* key : {"max_tokens", "max_completion_tokens"}) {
    if (settings_.max_tokens || !body.contains(key) || body[key] < 2 * kLeastTokenLimit ||
        !(contains(complaint, "max_tokens") || contains(complaint, key)))
      continue;
    body[key] = body[key].get<int64_t>() / 2;
    return true;
  }
  return false;
}

std::optional<Completion> HttpProvider::complete(const ModelRequest& request) {
  std::vector<std::string> lines = headers(key_);
  lines.emplace_back("Content-Type: application/json");
  std::optional<int64_t> limit = settings_.max_tokens;
  if (request.affordable_tokens)
    limit = std::min(limit.value_or(INT64_MAX), *request.affordable_tokens);
  Json body = request_body(request.prompt, limit);
  for (int failures = 0;;) {
    wait_for_turn(request.deadline);
    if (request.deadline.passed()) return std::nullopt;
    const HttpResponse response = http_post(settings_.base_url + path_, lines, to_line(body),
                                            settings_.idle_seconds, request.deadline);
    Attempt result = interpret(response);
    if (result) {
      if (result->model.empty()) result->model = model_;
      for (std::string* text : {&result->text, &result->model})
        *text = without_secret(*text, key_, "key");
      return std::move(*result);
    }
    if (request.deadline.passed()) return std::nullopt;
    const Fault& fault = result.error();
    if (response.status == 400 && mend(body, fault.message)) continue;
    ++failures;
    const double pause = retry_after_seconds(response).value_or(
        fault.pause_seconds.value_or(0.25 * (1 << failures)));
    if (!fault.worth_retrying || !(pause <= kLongestWaitSeconds) ||
        failures >= (response.status == 0 ? kAttemptsWithoutServer : kAttempts)) {
      // Servers quote a key that they reject.
      const std::string safe =
          key_.empty() ? fault.message : replace_all(fault.message, key_, "[key]");
      throw MachineError(
          fmt::format("the model at {} failed: {}", settings_.base_url, shorten(safe, 500)));
    }
    hold_back(pause);
  }
}

void HttpProvider::hold_back(double seconds) {
  const std::lock_guard lock(mutex_);
  if (seconds > pause_.seconds_left()) pause_ = Deadline(seconds);
}

void HttpProvider::wait_for_turn(const Deadline& deadline) {
  std::unique_lock lock(mutex_);
  while (!pause_.passed() && !deadline.passed()) {
    const std::chrono::duration<double> left(
        std::min(pause_.seconds_left(), deadline.seconds_left()));
    lock.unlock();
    std::this_thread::sleep_for(left);
    lock.lock();
  }
}

}  // namespace hone
