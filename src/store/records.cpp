#include "store/records.h"

#include "util/json.h"

namespace hone {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Measurement, us, rel_error)

// The status is stored by name, so that the enum is free to change.
static void to_json(Json& json, const Verdict& verdict) {
  json = {{"verdict", kStatusNames[verdict.status]},
          {"reason", verdict.reason},
          {"measurements", verdict.measurements},
          {"resources", verdict.resources}};
}

static void from_json(const Json& json, Verdict& verdict) {
  verdict.status = kStatusNames.parse(json.at("verdict").get<std::string>()).value();
  json.at("reason").get_to(verdict.reason);
  json.at("measurements").get_to(verdict.measurements);
  json.at("resources").get_to(verdict.resources);
}

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Peers, start, vendor, floors_us)

void Usage::add(const Completion& reply) {
  const auto count = [](std::optional<int64_t>& total, int64_t& most, std::optional<int64_t> part) {
    total = total && part ? std::optional(*total + *part) : std::nullopt;
    most = std::max(most, part.value_or(0));
  };
  ++calls;
  count(input_tokens, most_input_tokens, reply.input_tokens);
  count(output_tokens, most_output_tokens, reply.output_tokens);
}

std::string to_text(const Verdict& verdict) { return to_line(Json(verdict)); }
std::string to_text(const Peers& peers) { return to_line(Json(peers)); }
Verdict verdict_from_text(const std::string& text) { return Json::parse(text).get<Verdict>(); }
Peers peers_from_text(const std::string& text) { return Json::parse(text).get<Peers>(); }

}  // namespace hone
