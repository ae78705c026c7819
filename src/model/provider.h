#pragma once

#include <cmath>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "util/clock.h"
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

// The parts that a model can be kept for.
inline constexpr std::array kRoles = {"planner", "coder", "compiler", "debugger"};

// They are stored with a run, so they never hold a key.
struct ModelSettings {
  std::string name;  // "PROVIDER:NAME", "command:COMMAND" or "inbox"; empty for no model
  std::string base_url = {};
  std::optional<double> temperature = {};
  std::optional<int64_t> max_tokens = {};
  double idle_seconds = 600;
  std::optional<double> top_p = {};
  std::string key_variable = {};           // empty for the provider's usual one
  std::vector<std::string> pass_env = {};  // what a command may see of the environment
  std::optional<double> price_in = {};     // dollars for a million tokens
  std::optional<double> price_out = {};
  std::vector<std::string> roles = {};  // with none, it is drawn from the mix by its weight
  double weight = 1;
};

struct ModelRequest {
  std::string prompt;
  std::optional<int64_t> affordable_tokens = {};  // a limit on the reply that keeps a cap on money
  Deadline deadline = Deadline(INFINITY);
};

class Provider {
 public:
  virtual ~Provider() = default;
  // May be called from several threads. Empty if the deadline came first. Throws a MachineError
  // once retrying is pointless.
  virtual std::optional<Completion> complete(const ModelRequest& request) = 0;
};

// Throws a UsageError for what no provider would take. It needs no key and no network.
void check_model(const ModelSettings& settings);

// Null for the inbox and for no model.
std::unique_ptr<Provider> make_provider(const ModelSettings& settings);

// Empty unless the server counted so few tokens that it must have cut the prompt.
std::string cut_prompt_warning(const std::string& prompt, const Completion& completion);

}  // namespace hone
