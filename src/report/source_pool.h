#pragma once

#include <map>
#include <unordered_map>

#include "util/json.h"

namespace hone {

// A run's sources, small enough for one page: each distinct line once, and each source as the edits
// that make it from its parent. The same edits are the step's diff.
class SourcePool {
 public:
  // A list of edits, in order. A positive number keeps that many of the parent's lines, a negative
  // one drops them, and a list adds those of lines(). A parent that was not added counts as empty.
  OrderedJson add(int64_t id, std::optional<int64_t> parent, std::string_view source);

  const std::vector<std::string>& lines() const { return lines_; }

 private:
  using LineNumbers = std::vector<int>;
  LineNumbers intern(std::string_view source);

  std::vector<std::string> lines_;
  std::unordered_map<std::string, int> number_of_line_;
  std::map<int64_t, LineNumbers> sources_;
};

}  // namespace hone
