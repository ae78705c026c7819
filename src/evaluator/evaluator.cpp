#include "evaluator/evaluator.h"

#include "evaluator/local_evaluator.h"
#include "evaluator/project_evaluator.h"
#include "judge/confirm.h"

namespace hone {
namespace {

class KernelEvaluator : public LocalEvaluator {
 public:
  KernelEvaluator(const Task& task, Machine& machine, Progress& progress, uint64_t seed,
                  Rigour rigour)
      : LocalEvaluator(task, machine, progress), judge_(task, machine, progress, seed, rigour) {}

  const std::vector<std::string>& weaknesses() override { return judge_.weaknesses(); }

  // A seed that the search never saw, nor anyone who has read the run.
  void begin_finals() override { judge_.reseed(fresh_seed(), Rigour::final); }

  Submission submit(const std::string& source) override { return judge_.submit(source); }

  void judge_each(const std::vector<Submission>& submissions, Depth depth,
                  const std::function<void(size_t, Verdict)>& report) override {
    judge_.judge_each(submissions, depth, report);
  }

  Peers measure_peers(const std::optional<std::string>& start) override {
    return hone::measure_peers(judge_, start, progress_);
  }

  void set_start(const Verdict& start) override { judge_.set_start(start); }

  Evaluation evaluate(const std::string& name, const Verdict& verdict,
                      const Peers& peers) override {
    return hone::evaluate(judge_, name, verdict, peers);
  }

  Evaluation confirm(const std::string& name, const std::string& source, const Verdict& verdict,
                     const std::optional<std::string>& start, const Peers& peers) override {
    return hone::confirm(judge_, name, source, verdict, start, peers, progress_);
  }

  Observation observe(const std::string& source, const Verdict& verdict, size_t index) override {
    return hone::observe(judge_, source, verdict, index, progress_);
  }

 private:
  Judge judge_;
};

}  // namespace

Verdict Evaluator::judge(const Submission& submission, Depth depth) {
  Verdict verdict;
  judge_each({submission}, depth,
             [&](size_t /*index*/, Verdict given) { verdict = std::move(given); });
  return verdict;
}

std::vector<std::string> sources_of(const std::vector<Submission>& submissions) {
  std::vector<std::string> sources;
  sources.reserve(submissions.size());
  for (const Submission& submission : submissions) sources.push_back(submission.source);
  return sources;
}

std::unique_ptr<Evaluator> make_evaluator(const Task& task, Machine& machine, Progress& progress,
                                          uint64_t seed, Rigour rigour) {
  if (task.project) return make_project_evaluator(task, machine, progress);
  return std::make_unique<KernelEvaluator>(task, machine, progress, seed, rigour);
}

}  // namespace hone
