#include "search/niche.h"

#include <fmt/format.h>

#include "task/case.h"
#include "util/text.h"

namespace hone {
namespace {

// The features that set designs apart. On a GPU: the bottleneck, few, some or many registers, and
// the tensor cores. On a CPU: the bottleneck, threads, and vector intrinsics.
std::string niche_of(const Observation& observation, Bottleneck bottleneck,
                     const std::string& source) {
  const auto mentions = [&](std::initializer_list<const char*> words) {
    return std::any_of(words.begin(), words.end(),
                       [&](const char* word) { return contains(source, word); });
  };
  std::vector<std::string> features = {std::string(kBottleneckNames[bottleneck])};
  if (observation.target == Target::cpu) {
    if (mentions({"omp parallel"})) features.emplace_back("threads");
    if (mentions({"intrin.h", "arm_neon.h", "vector_size"})) features.emplace_back("intrinsics");
    return join(features, ", ");
  }
  const ProfiledKernel* main = main_kernel(observation);
  if (main != nullptr) {
    const int registers = main->run.registers;
    features.emplace_back(registers <= 32    ? "up to 32 registers"
                          : registers <= 64  ? "up to 64 registers"
                          : registers <= 128 ? "up to 128 registers"
                                             : "over 128 registers");
  }
  const bool counted = main != nullptr && main->counters.has("tensor_pipe");
  if (counted ? main->counters["tensor_pipe"] > 1 : mentions({"mma.", "mma_sync"}))
    features.emplace_back("tensor cores");
  return join(features, ", ");
}

}  // namespace

ProfileNote profile_for_search(Evaluator& evaluator, const Candidate& candidate,
                               const Peers& peers) {
  const std::vector<CaseResult> cases = case_results(evaluator.task(), *candidate.verdict, peers);
  const auto distance = [](const CaseResult& result) {
    return *result.us / result.floor_us.value_or(1);
  };
  const auto furthest = std::max_element(cases.begin(), cases.end(),
                                         [&](const CaseResult& left, const CaseResult& right) {
                                           return distance(left) < distance(right);
                                         });
  const Observation observation =
      evaluator.observe(candidate.source, *candidate.verdict, furthest - cases.begin());
  const Diagnosis diagnosis = diagnose(observation);
  return {
      diagnosis.bottleneck, niche_of(observation, diagnosis.bottleneck, candidate.source),
      fmt::format("At {}: {}", describe_case(evaluator.task(), furthest->at, furthest->precision),
                  describe(observation, diagnosis))};
}

}  // namespace hone
