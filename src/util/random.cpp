#include "util/random.h"

#include <random>

namespace hone {

uint64_t fresh_seed() {
  std::random_device entropy;
  return (uint64_t{entropy()} << 32 | entropy()) >> 11;
}

}  // namespace hone
