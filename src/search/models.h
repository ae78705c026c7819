#pragma once

#include "search/settings.h"
#include "store/records.h"

namespace hone {

// Draws by weight, among the models kept for this purpose's role if there are any, else from the
// mix. The same `draw` gives the same model.
int64_t choose_model(const RunSettings& settings, Purpose purpose, uint64_t draw);

// By their place in the settings; null for the inbox, and for a model that is no longer wanted.
using Providers = std::vector<std::unique_ptr<Provider>>;
Providers make_providers(const RunSettings& settings);

}  // namespace hone
