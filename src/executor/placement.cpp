#include "executor/placement.h"

#include "util/json.h"

namespace hone {

NLOHMANN_DEFINE_TYPE_NON_INTRUSIVE(Placement, places, workers, partition, account, time, gres,
                                   srun_arguments, ssh_arguments, program, silence_seconds)

Placement amended(const Placement& stored, const Placement& given) {
  if (!given.places.empty()) return given;
  Json merged = stored;
  const Json changes = given;
  for (const auto& [key, value] : changes.items()) {
    if (value.is_string() ? !value.get<std::string>().empty() : !value.empty()) merged[key] = value;
  }
  return merged.get<Placement>();
}

std::string to_text(const Placement& placement) { return to_line(Json(placement)); }

Placement placement_from_text(const std::string& text) {
  Json json = Placement();
  json.update(Json::parse(text));
  return json.get<Placement>();
}

}  // namespace hone
