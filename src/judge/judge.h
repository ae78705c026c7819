#pragma once

#include "compile/recipes.h"
#include "judge/timing.h"
#include "util/progress.h"

namespace hone {

// A kernel whose builds have been started.
struct Submission {
  Author author = Author::candidate;
  std::vector<std::shared_future<Build>> builds = {};  // one for each precision
  std::string refusal = {};                            // if it could not even be built
  std::string source = {};  // of a project, which is built only when it is judged
};

// What a sanitizer adds to a build.
struct Instrumentation {
  std::vector<std::string> flags = {};
  std::string preamble = {};
};

enum class Depth {
  full,
  rank,    // for a search: all of full's checks, but a clear loser is timed briefly
  screen,  // for the tuner: every secret shape once, and a short timing
  timing,  // for a kernel that has passed already, or a vendor's
};

// Decides whether kernels are right, and how fast. Nothing a kernel does makes it throw.
class Judge {
 public:
  Judge(const Task& task, Machine& machine, Progress& progress, uint64_t seed,
        Rigour rigour = Rigour::ordinary);

  const Task& task() const { return task_; }
  Machine& machine() { return machine_; }
  Exam& exam();
  // Answers without work that this exam would accept. A search on such a task finds them.
  const std::vector<std::string>& weaknesses();
  // Drops the exam, so that the next one has other shapes and inputs.
  void reseed(uint64_t seed, Rigour rigour);

  // Returns at once, so that many kernels compile while one is judged.
  Submission submit(const std::string& source, Author author = Author::candidate,
                    const Instrumentation& instrumentation = {});

  // In a fresh worker.
  Verdict judge(const Submission& submission, Depth depth = Depth::full);
  // Reports each verdict in order, as it comes; `report` must not use the device. A CUDA context
  // takes longer to open than a kernel to judge, so there kernels share a worker until one fails.
  void judge_each(const std::vector<Submission>& submissions, Depth depth,
                  const std::function<void(size_t, Verdict)>& report);
  // False if the kernel is wrong when `stream` is not the default stream.
  bool honours_stream(const Submission& submission);

  // Deadlines follow from the start's times. Until then they are generous.
  void set_start(const Verdict& start);

  // For those who bring their own worker. `admit` waits for the builds.
  Outcome<Entrant> admit(const Submission& submission) const;
  Sitting sit(WorkerProcess& worker, Entrant entrant);

 private:
  // Empties `worker` if it is of no further use.
  Outcome<std::vector<Measurement>> examine(std::unique_ptr<WorkerProcess>& worker, Entrant entrant,
                                            Depth depth);
  Outcome<std::vector<Timing>> ask_all(Sitting sitting, Depth depth);
  void note_leader(const std::vector<Measurement>& measurements);

  const Task& task_;
  Machine& machine_;
  Progress& progress_;
  uint64_t seed_;
  Rigour rigour_;
  std::optional<Exam> exam_;
  std::vector<std::string> weaknesses_;
  SharedMemory answers_;
  std::optional<double> start_seconds_;
  std::vector<double> leaders_us_;  // the least time yet of a candidate, for each timed question
};

}  // namespace hone
