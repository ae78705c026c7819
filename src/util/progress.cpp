#include "util/progress.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <iostream>

#include "util/files.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr std::string_view kEraseLine = "\r\x1b[K";

size_t terminal_columns() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col >= 10 ? size.ws_col : 80;
}

// hone prints no colours, so NO_COLOR is taken to ask for no escape sequence at all.
bool may_erase_lines() {
  return isatty(STDERR_FILENO) != 0 && environment_value("TERM") != "dumb" &&
         environment_value("NO_COLOR").empty();
}

}  // namespace

Progress::Progress() : live_(may_erase_lines()) {}

void Progress::set_summary(std::string summary) {
  const std::lock_guard lock(mutex_);
  summary_ = std::move(summary);
}

void Progress::step(std::string_view text) {
  const std::lock_guard lock(mutex_);
  const std::string line = printable(first_line(text));
  if (!live_) {
    std::cerr << shorten(line, 300) + "\n";
    return;
  }
  // A line that wraps cannot be erased.
  const std::string whole = summary_.empty() ? line : summary_ + " | " + line;
  std::cerr << std::string(kEraseLine) +
                   shorten(replace_all(whole, "\t", " "), terminal_columns() - 4);
  line_shown_ = true;
}

void Progress::warn(std::string_view text) {
  clear();
  std::cerr << "hone: " + printable(text) + "\n";
}

void Progress::clear() {
  const std::lock_guard lock(mutex_);
  if (line_shown_) std::cerr << kEraseLine;
  line_shown_ = false;
}

}  // namespace hone
