#pragma once

// What passes between a coordinator and an executor, as lines of plain text. A launcher may buffer
// by the line, and a login script may print lines of its own, which are skipped.

#include <optional>
#include <string>
#include <string_view>

namespace hone {

// Each side sends a beat this often, also while it works.
constexpr double kBeatSeconds = 1;

// The hello must keep its form, since it is how two versions learn that they differ.
enum class FrameKind : char {
  beat = 'B',
  // From the executor.
  hello = 'H',    // its version
  answer = 'A',   // to `open`, and to each item of an order in turn
  refusal = 'U',  // a UsageError, which any other executor would give too
  failure = 'M',  // any other error
  // From the coordinator.
  seat = 'S',   // which GPU to take
  file = 'F',   // a piece of one of the task's files
  open = 'O',   // the task, after its files
  item = 'I',   // a source
  order = 'R',  // what to do with the items before it
};

struct Frame {
  FrameKind kind = FrameKind::beat;
  std::string body = {};
};

// Both sides must have the same.
std::string executor_version();

std::string encode_line(const Frame& frame);

// Puts frames together from bytes as they come.
class FrameReader {
 public:
  void add(std::string_view bytes) { pending_ += bytes; }
  // Empty until one is whole. Throws a MachineError for one that was damaged on the way.
  std::optional<Frame> next();

 private:
  std::string pending_;
  size_t searched_ = 0;
};

}  // namespace hone
