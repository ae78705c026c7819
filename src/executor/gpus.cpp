#include "executor/gpus.h"

#include <cstdlib>

#include "util/text.h"

namespace hone {
namespace {

// Empty past the end of the variable's list.
std::string name_of_gpu(size_t index) {
  const char* visible = std::getenv(kVisibleGpus);
  if (visible == nullptr) return std::to_string(index);
  const auto names = split(visible, ',');
  return index < names.size() ? std::string(trim(names[index])) : "";
}

}  // namespace

size_t take_seat(const Seat& seat, const std::function<bool(const std::string&)>& exists) {
  size_t count = 0;
  // As for CUDA, the list ends at the first name that is no GPU.
  for (; count < seat.gpus_to_count; ++count) {
    const std::string name = name_of_gpu(count);
    if (name.empty() || !exists(name)) break;
  }
  setenv(kVisibleGpus, name_of_gpu(seat.gpu).c_str(), 1);
  return count;
}

}  // namespace hone
