#include "init/array_use.h"

#include <algorithm>

namespace hone {
namespace {

// A stencil stops short of its array's end.
Polynomial rounded_up(Polynomial count) {
  std::erase_if(count, [](const auto& term) { return term.second < 0; });
  size_t degree = 0;
  for (const auto& term : count) degree = std::max(degree, term.first.size());
  // The 1 in (m - 1) * (n - 1) is no element beyond m * n.
  if (degree > 1) count.erase(std::vector<std::string>());
  return count;
}

}  // namespace

std::optional<Bound> ArrayUse::count() const {
  const bool any_certain = std::any_of(accesses.begin(), accesses.end(), [](const Access& access) {
    return access.count && access.count->counters > 0 && !access.is_doubtful;
  });
  const bool any_unknown = std::any_of(accesses.begin(), accesses.end(),
                                       [](const Access& access) { return !access.count; });
  Bound whole;
  std::optional<int64_t> fixed;  // the most that subscripts without a size reach
  for (const Access& access : accesses) {
    if (!access.count || (any_certain && access.is_doubtful)) continue;
    const Polynomial reach = rounded_up(access.count->most);
    if (reach.size() == 1 && reach.begin()->first.empty()) {
      fixed = std::max(fixed.value_or(0), reach.begin()->second);
    } else if (!access.is_doubtful || reach.size() == 1) {
      for (const auto& [names, factor] : reach)
        whole.most[names] = std::max(whole.most[names], factor);
      for (const auto& [name, count] : access.count->strides) whole.strides[name] += count;
    }
  }
  // A first row, a[j], says nothing more than a[i * n + j].
  const Polynomial all = whole.most;
  std::erase_if(whole.most, [&](const auto& term) {
    const auto alone = [&](const Access& access) {
      return access.count && rounded_up(access.count->most) == Polynomial{term};
    };
    const auto within = [&](const auto& other) {
      return other.first.size() > term.first.size() &&
             std::includes(other.first.begin(), other.first.end(), term.first.begin(),
                           term.first.end());
    };
    return std::any_of(all.begin(), all.end(), within) &&
           std::any_of(accesses.begin(), accesses.end(), alone);
  });
  if (!whole.most.empty()) return whole;
  return fixed && !any_unknown ? std::optional(Bound::number(*fixed)) : std::nullopt;
}

std::vector<std::string> ArrayUse::shape() const {
  const auto whole = count();
  return whole ? axes_of(*whole) : std::vector<std::string>();
}

Role ArrayUse::role() const {
  if (std::none_of(accesses.begin(), accesses.end(), std::mem_fn(&Access::writes))) return Role::in;
  const Access& first = accesses.front();
  const auto whole = count();
  return first.fills && first.count && whole && first.count->most == whole->most ? Role::out
                                                                                 : Role::inout;
}

}  // namespace hone
