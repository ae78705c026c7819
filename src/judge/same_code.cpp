#include "judge/same_code.h"

#include <algorithm>
#include <array>
#include <set>

#include "compile/recipes.h"
#include "task/tokens.h"

namespace hone {
namespace {

// The rest is for the signature, and for a launch that names its stream.
constexpr double kLeastSharedRuns = 0.85;

using TokenRun = std::array<std::string_view, 4>;

std::set<TokenRun> token_runs(std::string_view source) {
  std::set<TokenRun> runs;
  TokenRun run;
  for (const Token& token : tokenize(source)) {
    std::shift_left(run.begin(), run.end(), 1);
    run.back() = token.text == "float" || token.text == "double" ? "real"
                 : token.text == "reference"                     ? "run"
                                                                 : token.text;
    if (!run.front().empty()) runs.insert(run);
  }
  return runs;
}

}  // namespace

bool start_is_the_reference(const Task& task) {
  const auto start = starting_kernel(task);
  if (!start) return false;
  const std::set<TokenRun> in_start = token_runs(*start);
  const std::set<TokenRun> in_reference = token_runs(task.files.at(task.reference_file));
  const auto shared = std::count_if(in_reference.begin(), in_reference.end(),
                                    [&](const TokenRun& run) { return in_start.contains(run); });
  return static_cast<double>(shared) > kLeastSharedRuns * static_cast<double>(in_reference.size());
}

}  // namespace hone
