#pragma once

#include <mutex>
#include <string>
#include <string_view>

namespace hone {

// What is going on, on standard error: one live line on a terminal, plain lines on a pipe.
class Progress {
 public:
  Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  // The state of the whole job, shown before each step on a terminal.
  void set_summary(std::string summary);
  void step(std::string_view text);
  // Stays on the screen.
  void warn(std::string_view text);
  // Call before printing to standard output.
  void clear();

 private:
  // There is one standard error, so any of these can erase the line of another.
  static inline std::mutex mutex_;
  static inline bool line_shown_ = false;
  bool live_;
  std::string summary_;
};

}  // namespace hone
