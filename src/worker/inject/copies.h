#pragma once

// Keeps what the program copies back from the device, by a callback on the driver's calls. The
// runtime makes those too.

#include <cstdint>
#include <deque>
#include <map>
#include <string>
#include <vector>

namespace hone::worker {

struct KeptCopies {
  struct OfOneSize {
    size_t count = 0;
    std::deque<std::string> last;  // the oldest first
  };
  // The program waited while hone kept a copy, from this time on CUPTI's clock.
  struct Pause {
    uint64_t start_ns;
    uint64_t length_ns;
  };

  std::map<size_t, OfOneSize> by_size;
  std::vector<Pause> pauses;
};

bool start_keeping_copies(const char* cupti_library);
KeptCopies take_copies();

}  // namespace hone::worker
