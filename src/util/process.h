#pragma once

#include <sys/types.h>

#include <string>
#include <vector>

#include "util/clock.h"
#include "util/files.h"
#include "util/unique_fd.h"

namespace hone {

// Run without a shell. The child sees an allow-list of our environment, so never an API key.
struct Command {
  std::vector<std::string> words;
  fs::path folder = {};
  std::vector<std::string> environment = {};  // NAME=value, beyond the allow-list
  // Files for the standard streams. Without them there is no input, and the rest is collected.
  fs::path input = {};
  fs::path output = {};
  fs::path errors = {};
};

// Where a child finds the descriptor it was handed.
constexpr int kHandedDescriptor = 3;

// A child in a process group of its own, which is killed as a whole on destruction. Its standard
// output and error are collected up to a cap, so a flood neither blocks it nor fills our memory.
class Process {
 public:
  explicit Process(const Command& command, int handed_descriptor = -1);
  Process(const Process&) = delete;
  Process& operator=(const Process&) = delete;
  ~Process();

  // Collects output until `descriptor` can be read. False if the deadline came first.
  bool wait_until_readable(int descriptor, const Deadline& deadline);
  // Collects output until the child ends, then kills what it left. False if it had to be killed.
  bool wait_until_ended(const Deadline& deadline);

  // Collects output for up to this long. True as soon as the child has ended.
  bool ends_within(const Deadline& deadline);
  // By SIGTERM, which lets another hone take its own children with it.
  void ask_to_end() const;

  const std::string& output() const { return output_; }
  // After the end: the exit status, or minus the signal.
  int exit_code() const { return exit_code_; }

 private:
  bool collect_output();
  void kill_and_reap();

  pid_t pid_ = 0;
  UniqueFd output_pipe_;
  std::string output_;
  int exit_code_ = 0;
};

struct Finished {
  bool timed_out = false;
  int exit_code = 0;
  std::string output;

  bool succeeded() const { return !timed_out && exit_code == 0; }
};

Finished run_command(const Command& command, double limit_seconds);

// NAME=value for each of these that is set here.
std::vector<std::string> inherited(const std::vector<std::string>& names);

// As exec takes them. The pointers are into `strings`.
std::vector<char*> as_c_array(std::vector<std::string>& strings);

// A terminal signals only our own group, so Ctrl-C has to be passed on.
void kill_children_on_signals();

}  // namespace hone
