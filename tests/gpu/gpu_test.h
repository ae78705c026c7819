#pragma once

#include "support/support.h"
#include "task/task_folder.h"

namespace hone::test {

class GpuTest : public testing::Test {
 protected:
  void SetUp() override {
    static const std::string why_not = [] {
      try {
        const Machine machine(Target::cuda);
        return std::string();
      } catch (const MachineError& error) {
        return std::string(error.what());
      }
    }();
    if (!why_not.empty()) GTEST_SKIP() << "needs a GPU: " << why_not;
  }
};

// A science task, timed at a size that keeps a test short.
inline Task science_task(const std::string& name, const Integers& timed) {
  Task task = load_task("tasks/science/" + name);
  task.timed.resize(1);
  task.timed[0].integers = timed;
  return task;
}

}  // namespace hone::test
