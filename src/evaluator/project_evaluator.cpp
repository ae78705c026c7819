#include "evaluator/project_evaluator.h"

#include "evaluator/local_evaluator.h"
#include "project/confirmation.h"
#include "project/inspection.h"

namespace hone {
namespace {

class ProjectEvaluator : public LocalEvaluator {
 public:
  using LocalEvaluator::LocalEvaluator;

  const std::vector<std::string>& weaknesses() override { return studied().study().weaknesses; }

  // The input that was kept back is the confirmation's own.
  void begin_finals() override {}

  Submission submit(const std::string& source) override { return {.source = source}; }

  void judge_each(const std::vector<Submission>& submissions, Depth depth,
                  const std::function<void(size_t, Verdict)>& report) override {
    studied().judge_each(sources_of(submissions), depth, report);
  }

  Peers measure_peers(const std::optional<std::string>& start) override {
    studied();
    progress_.step(task_.name + ": judging the start");
    return {judge(submit(start.value())), std::nullopt, {}};
  }

  // Deadlines follow from the original's own runs.
  void set_start(const Verdict& /*start*/) override {}

  Evaluation evaluate(const std::string& name, const Verdict& verdict,
                      const Peers& peers) override {
    return evaluate_program(studied(), name, verdict, peers);
  }

  Evaluation confirm(const std::string& name, const std::string& source, const Verdict& verdict,
                     const std::optional<std::string>& start, const Peers& peers) override {
    return confirm_program(studied(), name, source, verdict, start.value(), peers, progress_);
  }

  Observation observe(const std::string& source, const Verdict& verdict, size_t index) override {
    return observe_program(studied(), source, index, verdict.measurements.at(index).us);
  }

 private:
  ProjectJudge& studied() {
    if (!judge_) judge_.emplace(task_, machine_, progress_);
    return *judge_;
  }

  std::optional<ProjectJudge> judge_;
};

}  // namespace

std::unique_ptr<Evaluator> make_project_evaluator(const Task& task, Machine& machine,
                                                  Progress& progress) {
  return std::make_unique<ProjectEvaluator>(task, machine, progress);
}

}  // namespace hone
