#include "protocol/messages.h"

#include "util/json.h"

namespace hone {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Rejection, status, reason)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(DeviceFacts, name, uuid, timer, capability, driver_version,
                                   multiprocessors, threads_per_multiprocessor,
                                   shared_bytes_per_multiprocessor, shared_bytes_per_block,
                                   l2_bytes, memory_bytes, takes_many_contexts)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Slot, name, role, bits, bytes, input_offset, output_offset)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Identify, target, sanitized)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Open, cupti_library, evict_library, confinement)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Bind, library, slots, launch, may_use_libraries)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Call, input_set, poison, keep_at)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Execute, calls, timed, retain, keep_fastest_at, pauses)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Operand, memory, bits, text)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Invoke, library, operands)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(KernelRun, name, launches, us, blocks, threads, registers,
                                   shared_bytes)
NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Reply, rejection, machine_error, facts, microseconds, complaint,
                                   kernels)

namespace {

template <size_t kIndex = 0>
Request request_of_kind(size_t kind, const Json& body) {
  if constexpr (kIndex + 1 < std::variant_size_v<Request>) {
    if (kind != kIndex) return request_of_kind<kIndex + 1>(kind, body);
  }
  return body.get<std::variant_alternative_t<kIndex, Request>>();
}

}  // namespace

std::string encode(const Request& request) {
  const Json body = std::visit([](const auto& message) { return Json(message); }, request);
  return to_line(Json{{"kind", request.index()}, {"body", body}});
}

std::string encode(const Reply& reply) { return to_line(Json(reply)); }

Request decode_request(const std::string& text) {
  const Json json = Json::parse(text);
  return request_of_kind(json.at("kind").get<size_t>(), json.at("body"));
}

std::optional<Reply> decode_reply(const std::string& text) {
  try {
    auto reply = Json::parse(text).get<Reply>();
    const bool names_a_failure = !reply.rejection || (reply.rejection->status > Status::pass &&
                                                      reply.rejection->status <= Status::invalid);
    return names_a_failure ? std::optional(std::move(reply)) : std::nullopt;
  } catch (const Json::exception&) {
    return std::nullopt;
  }
}

}  // namespace hone
