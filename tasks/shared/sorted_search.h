// Bisection, for references and kernels alike.
#pragma once

#include <cstdint>

// The first place from `begin` whose value is at least `wanted`, or `end` if there is none.
constexpr int first_at_least(const int32_t* sorted, int begin, int end, int64_t wanted) {
  while (begin < end) {
    const int middle = begin + (end - begin) / 2;
    if (sorted[middle] < wanted) {
      begin = middle + 1;
    } else {
      end = middle;
    }
  }
  return begin;
}
