#pragma once

#include "init/index_bound.h"
#include "task/expression.h"

namespace hone {

// What is known of the integers and pointers at one place in a function.
struct IndexScope {
  struct Pointer {
    std::string array;
    std::optional<Bound> offset = Bound{};
  };

  std::map<std::string, Bound> bounds = {};
  // Read when they are used, since the guard on `i` and `j` often follows `k = i * n + j`.
  std::map<std::string, Words> definitions = {};
  std::map<std::string, Pointer> pointers = {};
  bool is_doubtful = false;  // under a condition that was not understood
  bool is_partial = false;   // in a loop or under a guard that may leave elements out

  std::optional<Bound> bound(Words expression, int depth = 0) const;
  // For `a`, `a + k`, `&a[k]` and `a.data()`, with or without a cast.
  std::optional<Pointer> pointer(Words expression) const;

  void assume(Words condition);
  void assume_not(Words condition);
  // From the three parts of a `for`.
  void enter_loop(Words start, Words condition, Words step);

 private:
  void assume_comparison(Words comparison, bool holds);
};

}  // namespace hone
