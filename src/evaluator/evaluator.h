#pragma once

// What the commands and the search ask about a source, whether that is a kernel or the regions of a
// whole program, and wherever the device is.

#include "judge/card.h"
#include "judge/evaluation.h"
#include "profile/observe.h"

namespace hone {

// What is known of the machine that judges, which need not be this one.
struct Platform {
  DeviceFacts facts;
  Toolchain toolchain;
  std::string architecture;
  Protections protections;

  // Tells how that machine builds. It has no cache, and is not for building.
  Builder builder() const { return {toolchain, architecture, {}, protections}; }
};

class Evaluator {
 public:
  virtual ~Evaluator() = default;

  virtual const Task& task() const = 0;
  virtual Platform machine() = 0;
  // How many submissions it judges at a time.
  virtual size_t device_count() { return 1; }
  virtual Card card() = 0;
  // One for each precision and timed case, in the order of a verdict's measurements.
  virtual std::vector<std::optional<Floor>> floors() = 0;

  // Ways to pass without doing the work. A search on such a task finds them.
  virtual const std::vector<std::string>& weaknesses() = 0;
  // From here on, the checks are ones that the search has not seen.
  virtual void begin_finals() = 0;

  // Returns at once, and starts what can be done ahead.
  virtual Submission submit(const std::string& source) = 0;
  // Reports each verdict in order, as it comes; `report` must not use the device.
  virtual void judge_each(const std::vector<Submission>& submissions, Depth depth,
                          const std::function<void(size_t, Verdict)>& report) = 0;
  Verdict judge(const Submission& submission, Depth depth = Depth::full);

  virtual Peers measure_peers(const std::optional<std::string>& start) = 0;
  // For a start that was judged earlier.
  virtual void set_start(const Verdict& start) = 0;

  virtual Evaluation evaluate(const std::string& name, const Verdict& verdict,
                              const Peers& peers) = 0;
  // `source` has passed with this verdict, here and in `observe`.
  virtual Evaluation confirm(const std::string& name, const std::string& source,
                             const Verdict& verdict, const std::optional<std::string>& start,
                             const Peers& peers) = 0;
  // `index` counts the verdict's measurements.
  virtual Observation observe(const std::string& source, const Verdict& verdict, size_t index) = 0;
};

// For an evaluator that builds nothing until it judges.
std::vector<std::string> sources_of(const std::vector<Submission>& submissions);

// For the task's kind. Nothing is built or run until it is needed.
std::unique_ptr<Evaluator> make_evaluator(const Task& task, Machine& machine, Progress& progress,
                                          uint64_t seed, Rigour rigour = Rigour::ordinary);

}  // namespace hone
