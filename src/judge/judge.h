#pragma once

#include "compile/recipes.h"
#include "judge/sitting.h"
#include "util/progress.h"

namespace hone {

// A kernel whose builds have been started.
struct Submission {
  Author author = Author::candidate;
  std::vector<std::shared_future<Build>> builds = {};  // one for each precision
  std::string refusal = {};                            // if it could not even be built
};

enum class Depth {
  full,    // the only depth whose pass counts as a verdict on a candidate
  screen,  // for the tuner: every shape once, and a short timing
  timing,  // for a kernel that has passed already, or a vendor's
};

// Decides whether kernels are right, and how fast. Nothing a kernel does makes it throw.
class Judge {
 public:
  Judge(const Task& task, Machine& machine, Progress& progress, uint64_t seed);

  const Task& task() const { return task_; }
  Machine& machine() { return machine_; }
  Exam& exam();
  // Answers without work that this exam would accept. A search on such a task finds them.
  const std::vector<std::string>& weaknesses();
  // Drops the exam, so that the next one has other shapes and inputs.
  void reseed(uint64_t seed);

  // Returns at once, so that many kernels compile while one is judged.
  Submission submit(const std::string& source, Author author = Author::candidate);

  // In a fresh worker.
  Verdict judge(const Submission& submission, Depth depth = Depth::full);
  // Settings of one kernel share a worker until one of them breaks it.
  std::vector<Verdict> screen(const std::vector<Submission>& submissions);
  // False if the kernel is wrong when `stream` is not the default stream.
  bool honours_stream(const Submission& submission);

  // Deadlines follow from the start's times. Until then they are generous.
  void set_start(const Verdict& start);

 private:
  Outcome<Entrant> admit(const Submission& submission) const;
  std::vector<Verdict> judge_together(const std::vector<Submission>& submissions, Depth depth);
  std::unique_ptr<WorkerProcess> open_worker(const std::vector<Submission>& submissions);
  Outcome<std::vector<Measurement>> examine(WorkerProcess& worker, Entrant entrant, Depth depth);

  const Task& task_;
  Machine& machine_;
  Progress& progress_;
  uint64_t seed_;
  std::optional<Exam> exam_;
  std::vector<std::string> weaknesses_;
  SharedMemory answers_;
  std::optional<double> start_seconds_;
};

}  // namespace hone
