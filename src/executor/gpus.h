#pragma once

#include <functional>
#include <string>

namespace hone {

constexpr const char* kVisibleGpus = "CUDA_VISIBLE_DEVICES";

// Which of a host's visible GPUs an executor takes.
struct Seat {
  size_t gpu = 0;
  size_t gpus_to_count = 0;
};

// Leaves only that GPU visible to all children, a user's program included, and returns how many
// were. `exists` takes one entry of the variable.
size_t take_seat(const Seat& seat, const std::function<bool(const std::string&)>& exists);

}  // namespace hone
