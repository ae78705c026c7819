#pragma once

#include "field.h"

static value mix(value left, value middle, value right) {
  return middle + RATE * (left - 2 * middle + right);
}
