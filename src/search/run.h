#pragma once

#include "evaluator/evaluator.h"
#include "search/settings.h"
#include "store/run_store.h"
#include "util/clock.h"

namespace hone {

// What every part of a search works with.
class Run {
 public:
  // `measured` spares measuring the peers where that has just been done.
  Run(RunStore& store, const RunSettings& settings, Evaluator& evaluator, Progress& progress,
      std::optional<Peers> measured = std::nullopt);

  RunStore& store() const { return store_; }
  const RunSettings& settings() const { return settings_; }
  Evaluator& evaluator() const { return evaluator_; }
  Progress& progress() const { return progress_; }
  const std::string& device() const { return device_; }
  const Peers& peers() const { return peers_; }

  History history() const { return store_.history(device_); }
  void record(const Candidate& candidate, const Verdict& verdict);

  // Gives every candidate a verdict. A source that was judged before keeps the one it got.
  void judge_new_candidates();

  // Profiles a candidate that passed, unless it or its like has been.
  void profile(int64_t id);

  // Time adds up over every start and resume, and these save it once a second.
  double minutes_used();
  double seconds_left();
  bool out_of_time() { return seconds_left() <= 0; }

 private:
  void judge_and_record(const std::vector<Candidate>& candidates,
                        const std::vector<Submission>& submissions);

  RunStore& store_;
  const RunSettings& settings_;
  Evaluator& evaluator_;
  Progress& progress_;
  std::string device_;
  Peers peers_;
  double earlier_minutes_;
  double save_minutes_at_ = 0;
  Stopwatch watch_;
  int64_t judged_up_to_ = 0;
  std::map<std::string, int64_t> first_with_source_;  // by the fingerprint
};

}  // namespace hone
