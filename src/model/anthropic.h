#pragma once

#include "model/provider.h"

namespace hone {

// The Messages API, streamed. The key is $ANTHROPIC_API_KEY.
std::unique_ptr<Provider> make_anthropic_provider(const std::string& model,
                                                  const ModelSettings& settings);

}  // namespace hone
