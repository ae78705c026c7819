#pragma once

// The highest value of a subscript, as a polynomial in the routine's sizes. Every variable is
// taken to be at least 0.

#include <functional>
#include <optional>

#include "init/words.h"

namespace hone {

// A coefficient for each sorted product of names. None is 0.
using Polynomial = std::map<std::vector<std::string>, int64_t>;

struct Bound {
  Polynomial most = {};
  int counters = 0;  // how many loop or thread indices it is made of; with none it is exact
  // How many of them each size multiplies, which is most for the innermost axis. "" is a number.
  std::map<std::string, int> strides = {};

  static Bound number(int64_t value);
  static Bound size(const std::string& name) { return {{{{name}, 1}}}; }
};

Bound operator+(Bound left, const Bound& right);
Bound operator-(Bound left, const Bound& right);

// `lookup` is given a name, with its members: "i", "blockIdx.x" or "v.size".
using BoundLookup = std::function<std::optional<Bound>(const std::string&)>;
std::optional<Bound> bound_of(Words expression, const BoundLookup& lookup);

// The axes of an array of this many elements, from the outermost in. Empty unless the count is one
// product, or that plus a number.
std::vector<std::string> axes_of(const Bound& count);

}  // namespace hone
