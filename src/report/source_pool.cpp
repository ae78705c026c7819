#include "report/source_pool.h"

#include <dtl/dtl.hpp>
#include <utility>

#include "util/text.h"

namespace hone {
namespace {

OrderedJson edits_between(const std::vector<int>& before, const std::vector<int>& after) {
  dtl::Diff<int> diff(before, after);
  diff.compose();
  OrderedJson edits = OrderedJson::array();
  int kept = 0;
  int dropped = 0;
  std::vector<int> added;
  const auto end_stretch = [&] {
    if (kept > 0) edits.push_back(std::exchange(kept, 0));
    if (dropped > 0) edits.push_back(-std::exchange(dropped, 0));
    if (!added.empty()) edits.push_back(std::exchange(added, {}));
  };
  for (const auto& [line, step] : diff.getSes().getSequence()) {
    if (step.type == dtl::SES_ADD) {
      added.push_back(line);
    } else if (step.type == dtl::SES_DELETE) {
      ++dropped;
    } else {
      if (dropped > 0 || !added.empty()) end_stretch();
      ++kept;
    }
  }
  end_stretch();
  return edits;
}

}  // namespace

SourcePool::LineNumbers SourcePool::intern(std::string_view source) {
  LineNumbers numbers;
  for (const std::string_view line : split_lines(source)) {
    const auto [entry, is_new] = number_of_line_.try_emplace(std::string(line), lines_.size());
    if (is_new) lines_.emplace_back(line);
    numbers.push_back(entry->second);
  }
  return numbers;
}

OrderedJson SourcePool::add(int64_t id, std::optional<int64_t> parent, std::string_view source) {
  LineNumbers numbers = intern(source);
  const auto before = parent ? sources_.find(*parent) : sources_.end();
  OrderedJson edits =
      edits_between(before == sources_.end() ? LineNumbers() : before->second, numbers);
  sources_[id] = std::move(numbers);
  return edits;
}

}  // namespace hone
