#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "util/names.h"

namespace hone {

// A reply that was cut off or refused is no bad kernel: it is not judged at all.
enum class Ending { complete, truncated, refused };
constexpr EnumNames<Ending, 3> kEndingNames{{"complete", "truncated", "refused"}};

struct Completion {
  std::string text;
  Ending ending = Ending::complete;
  std::string model = {};  // as the reply names it
  std::optional<int64_t> input_tokens = {};
  std::optional<int64_t> output_tokens = {};
};

constexpr std::string_view kInboxModel = "inbox";

struct ModelSettings {
  std::string name;  // "openai:NAME" or "inbox"; empty for no model
  std::string base_url = {};
  std::optional<double> temperature = {};
  std::optional<int64_t> max_tokens = {};
  double idle_seconds = 600;
};

class Provider {
 public:
  virtual ~Provider() = default;
  // May be called from several threads. Throws a MachineError once retrying is pointless.
  virtual Completion complete(const std::string& prompt) = 0;
};

// Null for the inbox and for no model.
std::unique_ptr<Provider> make_provider(const ModelSettings& settings);

// Empty unless the server counted so few tokens that it must have cut the prompt.
std::string cut_prompt_warning(const std::string& prompt, const Completion& completion);

}  // namespace hone
