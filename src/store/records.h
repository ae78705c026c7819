#pragma once

#include "judge/evaluation.h"
#include "model/provider.h"
#include "profile/diagnosis.h"

namespace hone {

// `reference` is a start that was made from the reference, for a task with no kernel.
enum class Origin { start, reference, model, tuner };
constexpr EnumNames<Origin, 4> kOriginNames{{"start", "reference", "model", "tuner"}};

// What a search keeps of a profile.
struct ProfileNote {
  Bottleneck bottleneck = Bottleneck::latency;
  std::string niche;  // kernels that work alike share one
  std::string text;
};

struct Candidate {
  int64_t id = 0;
  Origin origin = Origin::model;
  std::optional<int64_t> parent = {};
  std::optional<int64_t> call = {};
  std::string idea = {};
  std::string source = {};
  // These three are for the device in use.
  std::optional<Verdict> verdict = {};
  std::optional<std::string> tuning = {};
  std::optional<ProfileNote> profile = {};
  std::optional<int64_t> island = {};  // with none it lives on all

  bool is_start() const { return origin == Origin::start || origin == Origin::reference; }
  bool passed() const { return verdict && verdict->passed(); }
};

enum class Purpose { write, improve, repair, sample, edit, cross, plan, code, flags };
constexpr EnumNames<Purpose, 9> kPurposeNames{
    {"write", "improve", "repair", "sample", "edit", "cross", "plan", "code", "flags"}};

struct ModelCall {
  int64_t id = 0;
  int64_t round = 0;
  Purpose purpose = Purpose::improve;
  std::optional<int64_t> parent = {};
  std::string prompt = {};
  std::optional<Completion> reply = {};
  std::string problem = {};
  int64_t asked = 0;  // which of the run's models
  std::optional<int64_t> island = {};
  // For a planner: how much of its prompt its coders get too, and how many of them there may be.
  int64_t shared_bytes = 0;
  int64_t plans = 0;
};

// What a reply came to.
struct Yield {
  std::optional<Candidate> candidate = {};
  std::vector<ModelCall> calls = {};
  std::string problem = {};  // why the reply was of no use
};

struct Usage {
  int64_t calls = 0;  // answered ones
  // Unknown once any reply gave no count.
  std::optional<int64_t> input_tokens = 0;
  std::optional<int64_t> output_tokens = 0;
  // Of any one reply.
  int64_t most_input_tokens = 0;
  int64_t most_output_tokens = 0;

  void add(const Completion& reply);
};

std::string to_text(const Verdict& verdict);
std::string to_text(const Peers& peers);
Verdict verdict_from_text(const std::string& text);
Peers peers_from_text(const std::string& text);

}  // namespace hone
