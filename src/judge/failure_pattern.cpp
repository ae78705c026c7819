#include "judge/failure_pattern.h"

#include <fmt/format.h>

#include <set>

#include "task/case.h"
#include "util/text.h"

namespace hone {
namespace {

// Fewer than this prove nothing.
constexpr size_t kLeastWitnesses = 3;

template <typename Predicate>
size_t count_where(const std::vector<Case>& cases, const Predicate& predicate) {
  return std::count_if(cases.begin(), cases.end(), predicate);
}

std::string tail_pattern(const Task& task, const std::vector<Case>& passed,
                         const std::vector<Case>& failed) {
  if (failed.size() < kLeastWitnesses) return "";
  std::string pattern;
  // A few ragged cases may pass by luck, as when the dropped values are zeros.
  size_t most_witnesses = std::max(kLeastWitnesses - 1, passed.size() / 2);
  // Of two units that explain the same cases, only the larger is known to be safe.
  for (int64_t unit = 1024; unit >= 2; unit /= 2) {
    for (const auto& entry : task.integer_domain) {
      const auto is_multiple = [&](const Case& at) {
        return at.integers.at(entry.first) % unit == 0;
      };
      const size_t witnesses = count_where(passed, is_multiple);
      if (count_where(failed, is_multiple) > 0 || witnesses <= most_witnesses) continue;
      most_witnesses = witnesses;
      pattern = fmt::format(
          "It was right wherever {} is a multiple of {}, so look at how it handles the remainder.",
          entry.first, unit);
    }
  }
  return pattern;
}

std::string size_pattern(const Task& task, const std::vector<Case>& passed,
                         const std::vector<Case>& failed) {
  size_t least = SIZE_MAX;
  for (const Case& at : failed) least = std::min(least, total_elements(task, at));
  const auto is_smaller = [&](const Case& at) { return total_elements(task, at) < least; };
  // Almost any kernel is right in the few degenerate cases.
  if (passed.size() < std::max(kLeastWitnesses, failed.size() / 3) ||
      count_where(passed, is_smaller) < passed.size())
    return "";
  return "It was right in every smaller case, so look for a limit that it outgrows (a grid, an "
         "index type, a fixed array) or a rare value.";
}

std::string square_pattern(const Task& task, const std::vector<Case>& passed,
                           const std::vector<Case>& failed) {
  for (const auto& left : task.integer_domain) {
    for (const auto& right : task.integer_domain) {
      const auto is_square = [&](const Case& at) {
        return at.integers.at(left.first) == at.integers.at(right.first);
      };
      if (failed.size() < passed.size() || count_where(failed, is_square) > 0 ||
          count_where(passed, is_square) < kLeastWitnesses)
        continue;
      return fmt::format("It was right wherever {} equals {}, so it may mix up the two.",
                         left.first, right.first);
    }
  }
  return "";
}

std::string value_pattern(const std::vector<Case>& passed, const std::vector<Case>& failed) {
  std::set<std::string> kinds;
  for (const Case& at : failed) kinds.insert(at.input_kind);
  const size_t exceptions =
      count_where(passed, [&](const Case& at) { return kinds.contains(at.input_kind); });
  if (failed.size() < kLeastWitnesses || exceptions * 2 > failed.size() ||
      exceptions == passed.size() || kinds.size() > 3) {
    return "";
  }
  return fmt::format("It failed only on {} inputs, so the values matter more than the shape.",
                     join({kinds.begin(), kinds.end()}, " and "));
}

}  // namespace

std::string describe_pattern(const Task& task, const std::vector<Case>& passed,
                             const std::vector<Case>& failed) {
  if (passed.empty()) return fmt::format("It was wrong in all {} cases tried.", failed.size());
  std::string pattern = tail_pattern(task, passed, failed);
  if (pattern.empty()) pattern = value_pattern(passed, failed);
  if (pattern.empty()) pattern = size_pattern(task, passed, failed);
  if (pattern.empty()) pattern = square_pattern(task, passed, failed);
  if (pattern.empty()) {
    // The largest say the most.
    std::map<size_t, std::string, std::greater<>> by_size;
    for (const Case& at : passed) {
      by_size[total_elements(task, at)] =
          describe_scalars(task, at) + " on " + at.input_kind + " inputs";
    }
    std::vector<std::string> examples;
    for (const auto& [size, example] : by_size) {
      if (examples.size() < kLeastWitnesses) examples.push_back(example);
    }
    pattern = fmt::format("It was right at {}.", join(examples, "; "));
  }
  return fmt::format("It was wrong in {} of {} cases. {}", failed.size(),
                     failed.size() + passed.size(), pattern);
}

}  // namespace hone
