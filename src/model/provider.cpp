#include "model/provider.h"

#include <fmt/format.h>

#include "model/openai.h"
#include "util/error.h"

namespace hone {

std::unique_ptr<Provider> make_provider(const ModelSettings& settings) {
  if (settings.name.empty() || settings.name == kInboxModel) return nullptr;
  constexpr std::string_view kOpenAi = "openai:";
  if (settings.name.starts_with(kOpenAi) && settings.name.size() > kOpenAi.size()) {
    return make_openai_provider(settings.name.substr(kOpenAi.size()), settings);
  }
  throw UsageError(
      fmt::format("--model cannot be `{}`: use inbox, or openai:NAME, with --base-url for any "
                  "compatible server",
                  settings.name));
}

std::string cut_prompt_warning(const std::string& prompt, const Completion& completion) {
  // Code and prose come to 3 or 4 bytes a token.
  constexpr int64_t kMostBytesPerToken = 6;
  const int64_t tokens = completion.input_tokens.value_or(0);
  if (tokens <= 0 || static_cast<int64_t>(prompt.size()) / kMostBytesPerToken <= tokens) return "";
  return fmt::format(
      "the server counted {} tokens in a prompt of {} bytes, so it has probably cut "
      "it; raise the server's context size",
      tokens, prompt.size());
}

}  // namespace hone
