#include "mcp/server.h"

#include <future>
#include <iostream>
#include <list>

#include "mcp/tools.h"
#include "util/text.h"

namespace hone {
namespace {

const std::vector<std::string> kHandshakeVersions = {"2024-11-05", "2025-03-26", "2025-06-18",
                                                     "2025-11-25"};
constexpr const char* kStatelessVersion = "2026-07-28";
constexpr const char* kVersionKey = "io.modelcontextprotocol/protocolVersion";
constexpr const char* kInstructions =
    "hone judges, profiles, tunes and searches for CUDA and CPU kernels. Each tool takes a task: a "
    "folder with task.toml and reference.cpp. Call a kernel faster only if a result says "
    "`faster: true`. Long work reports the state `running`: follow it with `status`.";
constexpr int kCacheMilliseconds = 3600000;
// Copying and printing JSON recurse.
constexpr int kMostDepth = 64;

enum ErrorCode : int {
  kParseError = -32700,
  kInvalidRequest = -32600,
  kUnknownMethod = -32601,
  kInvalidParameters = -32602,
  kUnsupportedVersion = -32022
};

OrderedJson member(const OrderedJson& json, const char* key) {
  return json.is_object() ? json.value(key, OrderedJson()) : OrderedJson();
}

OrderedJson supported_versions() {
  OrderedJson versions = kHandshakeVersions;
  versions.push_back(kStatelessVersion);
  return versions;
}

class Server {
 public:
  Server(const std::string& version, const std::string& config)
      : identity_({{"name", "hone"}, {"version", version}}), tools_(config) {}
  Server(const Server&) = delete;
  Server& operator=(const Server&) = delete;

  // Those who piped in their requests still get the answers.
  ~Server() {
    for (const Call& call : calls_) call.answered.wait();
  }

  void receive(const std::string& line) {
    const auto is_shallow = [](int depth, OrderedJson::parse_event_t /*event*/,
                               OrderedJson& /*value*/) { return depth < kMostDepth; };
    const OrderedJson message = OrderedJson::parse(line, is_shallow, false);
    if (message.is_discarded()) return refuse(nullptr, kParseError, "this line is not JSON");
    const OrderedJson id = member(message, "id");
    const OrderedJson method = member(message, "method");
    const OrderedJson parameters = member(message, "params");
    if (!method.is_string())
      return refuse(id, kInvalidRequest, "a request is an object with a `method`");
    if (!id.is_null()) return answer(id, method.get<std::string>(), parameters);
    for (Call& call : calls_) {
      if (method == "notifications/cancelled" && call.id == member(parameters, "requestId"))
        call.abandoned = true;
    }
  }

 private:
  struct Call {
    explicit Call(OrderedJson request_id) : id(std::move(request_id)) {}

    OrderedJson id;
    std::atomic<bool> abandoned = false;
    std::future<void> answered;
  };

  void answer(const OrderedJson& id, const std::string& method, const OrderedJson& parameters) {
    const OrderedJson version = member(member(parameters, "_meta"), kVersionKey);
    if (!version.is_null() && !is_one_of(version, supported_versions())) {
      return refuse(id, kUnsupportedVersion, "unsupported protocol version",
                    {{"supported", supported_versions()}, {"requested", version}});
    }
    const bool stateless = version == kStatelessVersion || method == "server/discover";
    const OrderedJson capabilities = {{"tools", OrderedJson::object()}};
    if (method == "initialize") {
      const OrderedJson asked = member(parameters, "protocolVersion");
      const bool known =
          asked.is_string() && is_one_of(asked.get<std::string>(), kHandshakeVersions);
      reply(id,
            {{"protocolVersion", known ? asked : OrderedJson(kHandshakeVersions.back())},
             {"capabilities", capabilities},
             {"serverInfo", identity_},
             {"instructions", kInstructions}},
            false);
    } else if (method == "server/discover") {
      reply(id,
            cacheable({{"supportedVersions", supported_versions()},
                       {"capabilities", capabilities},
                       {"instructions", kInstructions}}),
            true);
    } else if (method == "tools/list") {
      const OrderedJson list = {{"tools", Tools::descriptions()}};
      reply(id, stateless ? cacheable(list) : list, stateless);
    } else if (method == "ping") {
      reply(id, OrderedJson::object(), stateless);
    } else if (method == "tools/call") {
      call_tool(id, parameters, stateless);
    } else {
      refuse(id, kUnknownMethod, "unknown method " + shorten(method, 100));
    }
  }

  // On a thread of its own, so that `cancel` is heard while `check` waits.
  void call_tool(const OrderedJson& id, const OrderedJson& parameters, bool stateless) {
    const OrderedJson name = member(parameters, "name");
    OrderedJson arguments = member(parameters, "arguments");
    if (arguments.is_null()) arguments = OrderedJson::object();
    if (!name.is_string() || !Tools::exists(name.get<std::string>()))
      return refuse(id, kInvalidParameters, "unknown tool " + shorten(to_line(name), 100));
    if (!arguments.is_object())
      return refuse(id, kInvalidParameters, "`arguments` must be an object");
    std::erase_if(calls_, [](const Call& call) {
      return call.answered.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
    });
    Call& call = calls_.emplace_back(id);
    call.answered = std::async(std::launch::async, [this, &call, name, arguments, stateless] {
      const OrderedJson result = result_of(name.get<std::string>(), arguments, call.abandoned);
      if (!call.abandoned) reply(call.id, result, stateless);
    });
  }

  OrderedJson result_of(const std::string& name, const OrderedJson& arguments,
                        const std::atomic<bool>& abandoned) {
    const auto content = [](const std::string& text) {
      return OrderedJson::array({{{"type", "text"}, {"text", text}}});
    };
    try {
      const OrderedJson report = tools_.call(name, arguments, abandoned);
      return {{"content", content(to_line(report))},
              {"structuredContent", report},
              {"isError", report["state"] == "failed"}};
    } catch (const std::exception& error) {
      return {{"content", content(error.what())}, {"isError", true}};
    }
  }

  static OrderedJson cacheable(OrderedJson result) {
    result.update({{"ttlMs", kCacheMilliseconds}, {"cacheScope", "public"}});
    return result;
  }

  void reply(const OrderedJson& id, OrderedJson result, bool stateless) {
    if (stateless) {
      result["resultType"] = "complete";
      result["_meta"]["io.modelcontextprotocol/serverInfo"] = identity_;
    }
    send({{"jsonrpc", "2.0"}, {"id", id}, {"result", result}});
  }

  void refuse(const OrderedJson& id, ErrorCode code, const std::string& message,
              const OrderedJson& data = nullptr) {
    OrderedJson error = {{"code", code}, {"message", message}};
    if (!data.is_null()) error["data"] = data;
    send({{"jsonrpc", "2.0"}, {"id", id}, {"error", error}});
  }

  void send(const OrderedJson& message) {
    const std::lock_guard lock(output_mutex_);
    std::cout << to_line(message) << '\n' << std::flush;
  }

  OrderedJson identity_;
  Tools tools_;
  std::mutex output_mutex_;
  std::list<Call> calls_;
};

}  // namespace

void serve_mcp(const std::string& version, const std::string& config) {
  // Reading would otherwise flush the output, beside the threads that write it.
  std::cin.tie(nullptr);
  Server server(version, config);
  for (std::string line; std::getline(std::cin, line);) {
    if (!trim(line).empty()) server.receive(line);
  }
}

}  // namespace hone
