#include "judge/worker_process.h"

#include <fmt/format.h>
#include <sys/socket.h>

#include <cstring>

#include "compile/confinement.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr double kStartLimitSeconds = 120;
constexpr double kEndLimitSeconds = 30;
constexpr size_t kQuotedOutputBytes = 400;

}  // namespace

Command worker_command(std::vector<std::string> environment) {
  return {{worker_program(), "--serve"}, "/", std::move(environment)};
}

WorkerProcess::WorkerProcess(const Command& command) : WorkerProcess(Channel::create(), command) {}

WorkerProcess::WorkerProcess(std::pair<Channel, UniqueFd> ends, const Command& command)
    : channel_(std::move(ends.first)), process_(command, ends.second.get()) {}

Outcome<Reply> WorkerProcess::ask(const Request& request, double limit_seconds,
                                  const std::vector<int>& attached) {
  if (turn_ == nullptr) return exchange(encode(request), limit_seconds, attached);
  if (const auto* execute = std::get_if<Execute>(&request))
    return execute_in_turn(*execute, limit_seconds, attached);
  // A library runs kernels while it is set up, and may time them to choose one.
  const auto* bind = std::get_if<Bind>(&request);
  std::unique_lock<std::mutex> turn;
  if (bind != nullptr && bind->launch == Launch::graph_or_direct) turn = wait_for_turn();
  return exchange(encode(request), limit_seconds, attached);
}

Outcome<Reply> WorkerProcess::execute_in_turn(Execute request, double limit_seconds,
                                              const std::vector<int>& attached) {
  constexpr const char* kGoOn = "go on";
  request.pauses = true;
  auto reply = exchange(encode(request), limit_seconds, attached);
  if (reply) {
    const auto turn = wait_for_turn();
    reply = exchange(kGoOn, limit_seconds);
  }
  return reply ? exchange(kGoOn, limit_seconds) : reply;
}

std::unique_lock<std::mutex> WorkerProcess::wait_for_turn() { return std::unique_lock(*turn_); }

Outcome<Reply> WorkerProcess::exchange(const std::string& text, double limit_seconds,
                                       const std::vector<int>& attached) {
  if (!channel_.send(text, attached)) return tl::unexpected(explain_death());
  if (!process_.wait_until_readable(channel_.descriptor(), Deadline(limit_seconds))) {
    process_.wait_until_ended(Deadline(0));
    return reject(Status::timeout,
                  fmt::format("it did not finish within {:.0f} s; look for an endless loop, or a "
                              "barrier that not every thread reaches",
                              limit_seconds));
  }
  const auto packet = channel_.receive();
  if (!packet) return tl::unexpected(explain_death());
  auto reply = decode_reply(packet->text);
  if (!reply) return reject(Status::invalid, "it wrote to the worker's channel");
  if (!reply->machine_error.empty()) throw MachineError(reply->machine_error);
  if (reply->rejection) return tl::unexpected(*reply->rejection);
  return std::move(*reply);
}

Reply WorkerProcess::require(const Request& request) {
  auto reply = ask(request, kStartLimitSeconds);
  if (!reply) throw MachineError("the worker could not start: " + reply.error().reason);
  return std::move(*reply);
}

void WorkerProcess::finish() {
  shutdown(channel_.descriptor(), SHUT_RDWR);
  process_.wait_until_ended(Deadline(kEndLimitSeconds));
}

Rejection WorkerProcess::explain_death() {
  process_.wait_until_ended(Deadline(5));
  const int code = process_.exit_code();
  std::string reason =
      code < 0 ? fmt::format("it died of signal {} ({})", -code, strsignal(-code))
               : fmt::format("it ended the process, with status {}, instead of returning", code);
  const std::string_view output = trim(process_.output());
  if (!output.empty()) {
    reason += ": " +
              printable(output.substr(output.size() - std::min(output.size(), kQuotedOutputBytes)));
  }
  return {Status::crash, reason};
}

}  // namespace hone
