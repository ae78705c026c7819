#pragma once

#include <gmock/gmock.h>

#include "judge/coverage.h"

namespace hone::test {

using testing::HasSubstr;
using testing::Not;

struct Ran {
  int status = 0;
  std::string out;
  std::string err;
};

// Runs the built program. `environment` holds NAME=value entries.
Ran run_hone(const std::vector<std::string>& arguments, std::vector<std::string> environment = {},
             double limit_seconds = 200);
// With time to queue for a device that other tests use too.
Ran run_hone_on_gpu(const std::vector<std::string>& arguments);

// Writes the files into the folder, and loads it as a task.
Task write_task(const fs::path& folder, const TaskFiles& files);
Task make_task(const TaskFiles& files);

// Runs the command on the file's first line in an empty folder, and expects a library.
void expect_builds_by_its_own_line(const fs::path& best);

// Fixed, so that no test passes or fails by the draw. --gtest_shuffle draws one for each repeat.
uint64_t test_seed();

// A judge whose deadlines follow from the task's start, as in `hone check`.
class Bench {
 public:
  explicit Bench(Task task, GpuTimer timer = GpuTimer::cupti);

  Verdict verdict(const std::string& source) { return judge_.judge(judge_.submit(source)); }
  Judge& judge() { return judge_; }
  const Task& task() const { return task_; }
  Outcome<Coverage> sanitize(const std::string& source);
  // Judges the start on first use.
  const Verdict& start();

 private:
  Task task_;
  Progress progress_;
  Machine machine_;
  Judge judge_;
  std::optional<Verdict> start_;
};

testing::AssertionResult passes(const Verdict& verdict);
testing::AssertionResult is_rejected(const Verdict& verdict, Status status,
                                     std::string_view reason_part);

// The message of the `Error` that `action` throws.
template <typename Error = UsageError, typename Action>
std::string error_of(const Action& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "nothing was thrown";
}

}  // namespace hone::test
