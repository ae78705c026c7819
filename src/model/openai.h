#pragma once

#include "model/provider.h"

namespace hone {

// Chat completions, streamed, from OpenAI or any compatible server. The key is $OPENAI_API_KEY.
std::unique_ptr<Provider> make_openai_provider(const std::string& model,
                                               const ModelSettings& settings);
// Gemini's compatible endpoint. The key is $GEMINI_API_KEY.
std::unique_ptr<Provider> make_gemini_provider(const std::string& model,
                                               const ModelSettings& settings);

}  // namespace hone
