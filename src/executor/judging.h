#pragma once

#include "executor/remote_evaluator.h"

namespace hone {

// An evaluator in the place that the user named, with all that it needs to live.
class Judging {
 public:
  Judging(const Task& task, const Placement& placement, const Terms& terms, Progress& progress) {
    check_placement(placement);
    evaluator_ = placement.is_in_process()
                     ? make_evaluator(task, machine_.emplace(task.target, terms.timer), progress,
                                      terms.seed, terms.rigour)
                     : make_remote_evaluator(task, placement, terms, progress);
  }

  Evaluator& operator*() const { return *evaluator_; }
  Evaluator* operator->() const { return evaluator_.get(); }

 private:
  std::optional<Machine> machine_;
  std::unique_ptr<Evaluator> evaluator_;
};

}  // namespace hone
