#pragma once

#include "judge/judge.h"
#include "project/baseline.h"

namespace hone {

// Gives a whole program's candidates the verdicts that Judge gives kernels.
class ProjectJudge {
 public:
  // Builds and studies the original. Throws a UsageError if that fails.
  ProjectJudge(const Task& task, Machine& machine, Progress& progress);

  const Task& task() const { return task_; }
  Machine& machine() const { return machine_; }
  const Study& study() const { return study_; }

  // On the searched inputs.
  void judge_each(const std::vector<std::string>& sources, Depth depth,
                  const std::function<void(size_t, Verdict)>& report);

  struct Marked {
    Trace trace;
    double rel_error = 0;
  };
  // One run, which must be right.
  Outcome<Marked> run_once(const fs::path& built, size_t run, Injection injection);

  Builds& builds() { return builds_; }
  Executor& executor() { return executor_; }

 private:
  Outcome<Measurement> measure(const fs::path& built, size_t run, Depth depth);

  const Task& task_;
  Machine& machine_;
  Builds builds_;
  Executor executor_;
  Study study_;
  std::vector<double> leaders_us_;  // the least time yet, for each run
};

}  // namespace hone
