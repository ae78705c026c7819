#include "search/tuner.h"

#include <fmt/format.h>

#include "search/attempts.h"
#include "search/setting_search.h"
#include "util/text.h"

namespace hone {
namespace {

// Tuning seldom gains more than this on values that were chosen with care.
constexpr double kReach = 1.3;
constexpr double kLeastGain = 1.003;
constexpr size_t kWinnersTried = 3;
constexpr size_t kTrialsShown = 6;

class Tuning {
 public:
  Tuning(Run& run, const Candidate& candidate, KnobSpace space)
      : run_(run),
        candidate_(candidate),
        space_(std::move(space)),
        known_(run.store().trials(candidate.id, run.device())) {}

  void tune() {
    std::vector<Trial> trials = search_settings(
        space_, run_.settings().settings_per_kernel(),
        derive_seed(run_.settings().seed, candidate_.id),
        [this](const std::vector<Setting>& batch) { return measure(batch); },
        [this](const std::vector<Setting>& batch) { compile(batch); },
        run_.evaluator().device_count());
    const double written_us =
        trials.empty() ? 0 : trials.front().us.value_or(candidate_.verdict->score_us());
    std::erase_if(trials, [](const Trial& trial) { return !trial.us; });
    std::sort(trials.begin(), trials.end(),
              [](const Trial& left, const Trial& right) { return left.us < right.us; });
    const std::string report = describe(trials);
    for (size_t i = 0; i < std::min(trials.size(), kWinnersTried); ++i) {
      if (*trials[i].us * kLeastGain >= written_us || promote(trials[i].setting, report)) break;
    }
    // Left open if time ran out, so that a resume with more time goes on.
    if (!interrupted_) run_.store().set_tuning(candidate_.id, run_.device(), report);
  }

 private:
  void compile(const std::vector<Setting>& batch) {
    for (const Setting& setting : batch) {
      const std::string name = space_.describe(setting);
      if (!known_.contains(name))
        compiling_[name] = run_.evaluator().submit(space_.source_with(setting));
    }
  }

  std::vector<std::optional<double>> measure(const std::vector<Setting>& batch) {
    interrupted_ = run_.out_of_time();
    if (interrupted_) return {};
    std::vector<std::string> names;
    std::vector<Submission> submissions;
    for (const Setting& setting : batch) {
      auto entry = compiling_.extract(space_.describe(setting));
      if (!entry) continue;
      names.push_back(entry.key());
      submissions.push_back(std::move(entry.mapped()));
    }
    run_.progress().step(fmt::format("tuning #{}: {} settings tried, {} more now", candidate_.id,
                                     known_.size(), names.size()));
    std::vector<Verdict> verdicts;
    run_.evaluator().judge_each(submissions, Depth::screen, [&](size_t /*index*/, Verdict verdict) {
      verdicts.push_back(std::move(verdict));
    });
    run_.store().transaction([&] {
      for (size_t i = 0; i < names.size(); ++i) {
        run_.store().add_trial(candidate_.id, run_.device(), names[i], verdicts[i]);
        known_[names[i]] = verdicts[i];
      }
    });
    std::vector<std::optional<double>> times;
    for (const Setting& setting : batch) {
      const Verdict& verdict = known_.at(space_.describe(setting));
      times.push_back(verdict.passed() ? std::optional(verdict.score_us()) : std::nullopt);
    }
    return times;
  }

  bool promote(const Setting& setting, const std::string& report) {
    Candidate tuned{.origin = Origin::tuner,
                    .parent = candidate_.id,
                    .idea = "tuned: " + space_.describe(setting),
                    .source = space_.source_with(setting),
                    .island = candidate_.island};
    const Verdict verdict =
        run_.evaluator().judge(run_.evaluator().submit(tuned.source), Depth::rank);
    run_.store().transaction([&] {
      tuned.id = run_.store().add_candidate(tuned);
      run_.record(tuned, verdict);
      run_.store().set_tuning(tuned.id, run_.device(), report);
    });
    return verdict.passed();
  }

  // For later prompts: which values matter, and which ones break the kernel.
  std::string describe(const std::vector<Trial>& ranked) const {
    std::vector<std::string> lines = {fmt::format(
        "The tuner tried {} settings, of which {} passed.", known_.size(), ranked.size())};
    for (size_t i = 0; i < ranked.size(); ++i) {
      if (i >= kTrialsShown && i != ranked.size() / 2 && i + 1 != ranked.size()) continue;
      lines.push_back(fmt::format("{}. {}: {}", i + 1, space_.describe(ranked[i].setting),
                                  format_microseconds(*ranked[i].us)));
    }
    const auto failed = std::find_if(known_.begin(), known_.end(),
                                     [](const auto& entry) { return !entry.second.passed(); });
    if (failed != known_.end()) {
      lines.push_back(
          fmt::format("One that failed, {}: {}", failed->first, gist_of(failed->second)));
    }
    return join(lines, "\n");
  }

  Run& run_;
  const Candidate& candidate_;
  KnobSpace space_;
  std::map<std::string, Verdict> known_;
  std::map<std::string, Submission> compiling_;
  bool interrupted_ = false;
};

std::optional<Candidate> next_to_tune(const History& history) {
  auto candidate = history.best_untuned();
  const bool in_reach =
      candidate && candidate->verdict->score_us() <= kReach * history.best()->verdict->score_us();
  return in_reach ? candidate : std::nullopt;
}

// Marks those on the way that have nothing to tune.
std::optional<Candidate> next_with_knobs(Run& run) {
  while (auto candidate = next_to_tune(run.history())) {
    const auto space = KnobSpace::parse(candidate->source);
    if (space && space->size() > 1) return candidate;
    const std::string report =
        space ? "It has no knobs to tune." : "It could not be tuned: " + space.error();
    if (!space || run.settings().model.name.empty()) {
      run.progress().warn(fmt::format("#{}: {}", candidate->id, report));
    }
    run.store().set_tuning(candidate->id, run.device(), report);
  }
  return std::nullopt;
}

}  // namespace

void tune_promising(Run& run) {
  while (run.settings().settings_per_kernel() > 0 && !run.out_of_time()) {
    std::optional<Candidate> candidate;
    run.store().transaction([&] { candidate = next_with_knobs(run); });
    if (!candidate) return;
    Tuning(run, *candidate, KnobSpace::parse(candidate->source).value()).tune();
  }
}

}  // namespace hone
