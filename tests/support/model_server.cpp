#include "support/model_server.h"

#include <httplib.h>

#include <mutex>
#include <thread>

#include "util/json.h"

namespace hone::test {
namespace {

constexpr size_t kPieceBytes = 37;

std::string event(const Json& data) { return "data: " + data.dump() + "\r\n\r\n"; }

std::string delta_event(const Json& delta, const Json& finish_reason = nullptr) {
  return event({{"model", "scripted-1"},
                {"choices", Json::array({{{"delta", delta}, {"finish_reason", finish_reason}}})}});
}

void send(const Served& served, httplib::Response& response) {
  response.status = served.status;
  for (const auto& [name, value] : served.headers) response.set_header(name, value);
  response.set_chunked_content_provider(
      "text/event-stream", [served](size_t offset, httplib::DataSink& sink) {
        if (offset >= served.body.size()) {
          sink.done();
          return true;
        }
        if (offset / kPieceBytes == served.body.size() / kPieceBytes / 2) {
          std::this_thread::sleep_for(std::chrono::duration<double>(served.stall_seconds));
        }
        return sink.write(&served.body[offset], std::min(kPieceBytes, served.body.size() - offset));
      });
}

}  // namespace

std::string Received::prompt() const {
  return Json::parse(body).at("messages").back().at("content");
}

std::string Received::model() const { return Json::parse(body).at("model"); }

Served streamed(const std::string& text, const std::string& finish_reason) {
  std::string body =
      ": keep-alive\n\n" + delta_event({{"content", nullptr}, {"reasoning_content", "Hmm."}});
  for (size_t i = 0; i < text.size(); i += kPieceBytes)
    body += delta_event({{"content", text.substr(i, kPieceBytes)}});
  body += delta_event(Json::object(), finish_reason);
  body += event({{"choices", Json::array()},
                 {"usage", {{"prompt_tokens", 2000}, {"completion_tokens", 500}}}});
  return {body + "data: [DONE]\n\n"};
}

struct ModelServer::State {
  httplib::Server server;
  int port = 0;
  std::mutex mutex;
  std::vector<Received> requests;
  std::thread thread;
};

ModelServer::ModelServer(std::function<Served(const Received&, size_t)> script)
    : state_(std::make_unique<State>()) {
  state_->server.Post("/v1/(chat/completions|messages)", [this, script = std::move(script)](
                                                             const httplib::Request& request,
                                                             httplib::Response& response) {
    const std::lock_guard lock(state_->mutex);
    state_->requests.push_back({request.body,
                                request.get_header_value("Authorization"),
                                request.path,
                                {request.headers.begin(), request.headers.end()}});
    send(script(state_->requests.back(), state_->requests.size() - 1), response);
  });
  state_->port = state_->server.bind_to_any_port("127.0.0.1");
  state_->thread = std::thread([this] { state_->server.listen_after_bind(); });
  while (state_->port > 0 && !state_->server.is_running()) std::this_thread::yield();
}

ModelServer::ModelServer(const std::vector<Served>& replies)
    : ModelServer([replies](const Received&, size_t index) {
        return replies[std::min(index, replies.size() - 1)];
      }) {}

ModelServer::~ModelServer() {
  state_->server.stop();
  state_->thread.join();
}

std::string ModelServer::base_url() const {
  return "http://127.0.0.1:" + std::to_string(state_->port) + "/v1";
}

std::vector<Received> ModelServer::requests() const {
  const std::lock_guard lock(state_->mutex);
  return state_->requests;
}

}  // namespace hone::test
