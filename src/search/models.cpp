#include "search/models.h"

#include "util/random.h"
#include "util/text.h"

namespace hone {

int64_t choose_model(const RunSettings& settings, Purpose purpose, uint64_t draw) {
  const std::string role = purpose == Purpose::plan     ? "planner"
                           : purpose == Purpose::flags  ? "compiler"
                           : purpose == Purpose::repair ? "debugger"
                                                        : "coder";
  std::vector<double> for_role;
  std::vector<double> mix;
  for (int64_t i = 0; i < settings.model_count(); ++i) {
    const ModelSettings& model = settings.model_at(i);
    for_role.push_back(is_one_of(role, model.roles) ? model.weight : 0);
    mix.push_back(model.roles.empty() ? model.weight : 0);
  }
  const bool has_its_own = *std::max_element(for_role.begin(), for_role.end()) > 0;
  return static_cast<int64_t>(
      Random(derive_seed(~settings.seed, draw)).by_weight(has_its_own ? for_role : mix));
}

Providers make_providers(const RunSettings& settings) {
  Providers providers;
  for (int64_t i = 0; i < settings.model_count(); ++i) {
    providers.push_back(
        i == 0 || settings.model_at(i).weight > 0 ? make_provider(settings.model_at(i)) : nullptr);
  }
  return providers;
}

}  // namespace hone
