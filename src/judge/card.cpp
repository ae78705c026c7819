#include "judge/card.h"

#include <fmt/format.h>

#include "task/case.h"
#include "util/json.h"

namespace hone {
namespace {

FlopsUnit bounding_unit(const Task& task) { return flops_unit_for(task, task.precisions.front()); }

std::optional<double> rate(const Json& section, const std::string& key, double unit) {
  if (!section.contains(key) || section[key].is_null()) return std::nullopt;
  return section[key].get<double>() * unit;
}

}  // namespace

Card measure_card(const Task& task, Machine& machine, Progress& progress) {
  Ceilings ceilings(machine, progress);
  return {machine.facts(), ceilings.bytes_per_second(),
          task.flops ? ceilings.flops_per_second(bounding_unit(task)) : std::nullopt,
          vector_instructions()};
}

Card read_card(const Task& task, const fs::path& path) try {
  const Json section = Json::parse(read_text_or_throw(path)).at(kTargetNames[task.target].data());
  Card card{{.name = section.at("device")}, rate(section, "copy_gb_per_s", 1e9)};
  card.vector_instructions = section.value("vector_instructions", "");
  if (task.flops) {
    card.flops_per_second =
        rate(section, fmt::format("{}_tflops", kFlopsUnitNames[bounding_unit(task)]), 1e12);
  }
  if (task.target == Target::cuda) {
    for (const auto& [key, fact] : kGpuFacts) section.at(key).get_to(card.facts.*fact);
  }
  return card;
} catch (const Json::exception& error) {
  throw UsageError(fmt::format(
      "{} does not describe a {} device: save the output of `hone doctor --json` on the machine "
      "that has one ({})",
      path.string(), kTargetNames[task.target], error.what()));
}

}  // namespace hone
