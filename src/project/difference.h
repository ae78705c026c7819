#pragma once

#include <string_view>

#include "task/element_type.h"

namespace hone {

// Between two arrays of one type and size.
struct Difference {
  size_t count = 0;
  double size = 0;  // the RMS of the first one's finite values
  double rms = 0;   // infinite if a NaN or an infinity has no like in the other
  // The element that is furthest off, for its own size or the RMS if that is larger.
  size_t worst_index = 0;
  double worst = 0;  // its difference, scaled as if it were no larger than the RMS
  double expected = 0;
  double found = 0;
};

Difference difference_between(std::string_view expected, std::string_view found, ElementType type);

}  // namespace hone
