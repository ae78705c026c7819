#pragma once

#include "judge/evaluation.h"
#include "model/provider.h"

namespace hone {

// `reference` is a start that was made from the reference, for a task with no kernel.
enum class Origin { start, reference, model, tuner };
constexpr EnumNames<Origin, 4> kOriginNames{{"start", "reference", "model", "tuner"}};

struct Candidate {
  int64_t id = 0;
  Origin origin = Origin::model;
  std::optional<int64_t> parent = {};
  std::optional<int64_t> call = {};
  std::string idea = {};
  std::string source = {};
  // These two are for the device in use.
  std::optional<Verdict> verdict = {};
  std::optional<std::string> tuning = {};

  bool is_start() const { return origin == Origin::start || origin == Origin::reference; }
  bool passed() const { return verdict && verdict->passed(); }
};

enum class Purpose { write, improve, repair };
constexpr EnumNames<Purpose, 3> kPurposeNames{{"write", "improve", "repair"}};

struct ModelCall {
  int64_t id = 0;
  int64_t round = 0;
  Purpose purpose = Purpose::improve;
  std::optional<int64_t> parent = {};
  std::string prompt = {};
  std::optional<Completion> reply = {};
  std::string problem = {};
};

struct Usage {
  int64_t calls = 0;  // answered ones
  // Unknown once any reply gave no count.
  std::optional<int64_t> input_tokens = 0;
  std::optional<int64_t> output_tokens = 0;
};

std::string to_text(const Verdict& verdict);
std::string to_text(const Peers& peers);
Verdict verdict_from_text(const std::string& text);
Peers peers_from_text(const std::string& text);

}  // namespace hone
