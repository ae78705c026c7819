#include "model/provider.h"

#include <fmt/format.h>

#include "model/anthropic.h"
#include "model/command.h"
#include "model/openai.h"
#include "util/error.h"
#include "util/text.h"

namespace hone {
namespace {

using Maker = std::unique_ptr<Provider> (*)(const std::string&, const ModelSettings&);
constexpr std::array<std::pair<std::string_view, Maker>, 4> kMakers = {
    {{"openai:", make_openai_provider},
     {"anthropic:", make_anthropic_provider},
     {"gemini:", make_gemini_provider},
     {"command:", make_command_provider}}};

const std::pair<std::string_view, Maker>& maker_for(const std::string& name) {
  for (const auto& maker : kMakers) {
    if (name.starts_with(maker.first) && !trim(name.substr(maker.first.size())).empty())
      return maker;
  }
  throw UsageError(
      fmt::format("a model cannot be `{}`: use openai:NAME (with --base-url, any compatible "
                  "server), anthropic:NAME, gemini:NAME, command:COMMAND or inbox",
                  name));
}

}  // namespace

void check_model(const ModelSettings& settings) {
  // A URL is stored with the run, and shown in errors.
  if (settings.base_url.find_first_of("@?") != std::string::npos) {
    throw UsageError("a base URL may hold no password and no query: give a key in the environment");
  }
  if (!settings.key_variable.empty() && !is_identifier(settings.key_variable)) {
    throw UsageError("key_variable must be the name of an environment variable, not a key");
  }
  if (settings.name.empty() || settings.name == kInboxModel) return;
  const bool anthropic = maker_for(settings.name).first == "anthropic:";
  if (anthropic && (settings.temperature || settings.top_p)) {
    throw UsageError(settings.name +
                     ": Anthropic's API takes no temperature or top_p; leave them out");
  }
}

std::unique_ptr<Provider> make_provider(const ModelSettings& settings) {
  check_model(settings);
  if (settings.name.empty() || settings.name == kInboxModel) return nullptr;
  const auto& [prefix, make] = maker_for(settings.name);
  return make(settings.name.substr(prefix.size()), settings);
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
