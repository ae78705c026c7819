#pragma once

#include "profile/observe.h"

namespace hone {

enum class Bottleneck { compute, latency, bandwidth };
constexpr EnumNames<Bottleneck, 3> kBottleneckNames{
    {"compute", "memory latency", "memory bandwidth"}};

struct Reading {
  std::string name;
  double value = 0;
  std::string unit = "%";
};

struct Finding {
  std::string what;
  std::string remedy;
  double weight = 0;  // a rough share of the time that it accounts for; it only ranks
};

// An observation, reduced to what a reader should act on. It is about the longest kernel.
struct Diagnosis {
  Bottleneck bottleneck = Bottleneck::latency;
  std::vector<Reading> readings;  // only those that matter for this bottleneck
  std::vector<Finding> findings;  // at most three, the weightiest first
};

Diagnosis diagnose(const Observation& observation);

// The longest that is not a memset or a copy. Null on the CPU, and if no launch was seen.
const ProfiledKernel* main_kernel(const Observation& observation);

// For people and for prompts.
std::string describe(const Observation& observation, const Diagnosis& diagnosis);

}  // namespace hone
