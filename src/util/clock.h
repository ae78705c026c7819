#pragma once

#include <chrono>

namespace hone {

class Stopwatch {
 public:
  double seconds() const { return std::chrono::duration<double>(Clock::now() - start_).count(); }

 private:
  using Clock = std::chrono::steady_clock;
  Clock::time_point start_ = Clock::now();
};

class Deadline {
 public:
  explicit Deadline(double seconds) : seconds_(seconds) {}

  double seconds_left() const { return seconds_ - watch_.seconds(); }
  bool passed() const { return seconds_left() <= 0; }

 private:
  double seconds_;
  Stopwatch watch_;
};

}  // namespace hone
