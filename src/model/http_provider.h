#pragma once

#include <mutex>

#include "model/http.h"
#include "model/provider.h"
#include "util/error.h"
#include "util/json.h"

namespace hone {

// Where a provider is, unless the settings say otherwise.
struct Service {
  std::string_view url;
  const char* url_variable;  // may be null
  const char* key_variable;
  std::string_view path;
};

struct Fault {
  std::string message;
  bool worth_retrying = true;
  std::optional<double> pause_seconds = {};  // if the body names one
};

// What every provider over HTTP shares: the key, the retries, and one back-off for all its calls.
class HttpProvider : public Provider {
 public:
  HttpProvider(const Service& service, std::string model, ModelSettings settings);

  std::optional<Completion> complete(const ModelRequest& request) final;

 protected:
  const std::string& model() const { return model_; }
  const ModelSettings& settings() const { return settings_; }

  // Servers send null, or another type, for nearly any field.
  static const Json& member(const Json& json, const char* key);
  static std::string text_of(const Json& json);
  static std::optional<int64_t> count_of(const Json& json);

 private:
  using Attempt = tl::expected<Completion, Fault>;

  virtual std::vector<std::string> headers(const std::string& key) const = 0;
  // `limit` is on the reply's tokens.
  virtual Json request_body(const std::string& prompt, std::optional<int64_t> limit) const = 0;
  // A streamed event or a whole response. Returns whether it ends the reply.
  virtual bool absorb(const Json& event, Completion& completion) const = 0;

  Attempt read_reply(const HttpResponse& response) const;
  Attempt interpret(const HttpResponse& response) const;
  static Fault fault_from(const Json& body, std::string_view raw);
  bool mend(Json& body, const std::string& complaint) const;
  void hold_back(double seconds);
  void wait_for_turn(const Deadline& deadline);

  std::string model_;
  ModelSettings settings_;
  std::string path_;
  std::string key_;
  std::mutex mutex_;
  Deadline pause_{0};
};

}  // namespace hone
