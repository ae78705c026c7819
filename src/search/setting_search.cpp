#include "search/setting_search.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "util/random.h"

namespace hone {
namespace {

constexpr double kMostEnumerated = 100000;
constexpr size_t kExhaustiveBatch = 32;
constexpr size_t kLeastBudgetToChooseEarly = 96;
constexpr size_t kElite = 3;
constexpr size_t kRandomDraws = 2000;
// Beyond this, how slow a setting is says nothing more; a rejected one counts the same.
constexpr double kWorstSlowdown = 3;

std::vector<Setting> all_allowed(const KnobSpace& space) {
  std::vector<Setting> allowed;
  Setting setting(space.knobs().size());
  while (true) {
    if (space.allows(setting)) allowed.push_back(setting);
    size_t knob = 0;
    for (; knob < setting.size() && ++setting[knob] == space.knobs()[knob].values.size(); ++knob) {
      setting[knob] = 0;
    }
    if (knob == setting.size()) return allowed;
  }
}

size_t distance(const Setting& left, const Setting& right) {
  size_t differences = 0;
  for (size_t i = 0; i < left.size(); ++i) differences += left[i] != right[i] ? 1 : 0;
  return differences;
}

// Predicts the logarithm of a setting's time: a sum of one effect for each knob's value, plus what
// that sum missed at similar settings, which is how knobs that interact are seen.
class Surrogate {
 public:
  Surrogate(const KnobSpace& space, const std::vector<Trial>& ranked) : trials_(ranked) {
    const double best = ranked.front().us.value_or(1);
    for (const Trial& trial : ranked) {
      residuals_.push_back(std::log(std::min(trial.us.value_or(INFINITY) / best, kWorstSlowdown)));
      mean_ += residuals_.back() / static_cast<double>(ranked.size());
    }
    for (double& residual : residuals_) residual -= mean_;
    for (const Knob& knob : space.knobs()) effects_.emplace_back(knob.values.size());
    for (int sweep = 0; sweep < 20; ++sweep) {
      for (size_t knob = 0; knob < effects_.size(); ++knob) refit(knob);
    }
  }

  double predict(const Setting& setting) const {
    double missed = 0;
    double weights = 0.1;
    for (size_t i = 0; i < trials_.size(); ++i) {
      const double weight = std::pow(0.3, distance(setting, trials_[i].setting));
      missed += weight * residuals_[i];
      weights += weight;
    }
    double sum = mean_ + missed / weights;
    for (size_t knob = 0; knob < effects_.size(); ++knob) sum += effects_[knob][setting[knob]];
    return sum;
  }

 private:
  // Ridge regression by backfitting. A value that was never tried keeps an effect of zero.
  void refit(size_t knob) {
    std::vector<double>& effects = effects_[knob];
    std::vector<double> sums(effects.size());
    std::vector<double> counts(effects.size(), 0.3);
    for (size_t i = 0; i < trials_.size(); ++i) {
      const size_t value = trials_[i].setting[knob];
      residuals_[i] += effects[value];
      sums[value] += residuals_[i];
      counts[value] += 1;
    }
    for (size_t value = 0; value < effects.size(); ++value)
      effects[value] = sums[value] / counts[value];
    for (size_t i = 0; i < trials_.size(); ++i) residuals_[i] -= effects[trials_[i].setting[knob]];
  }

  const std::vector<Trial>& trials_;
  double mean_ = 0;
  std::vector<double> residuals_;
  std::vector<std::vector<double>> effects_;
};

class SettingSearch {
 public:
  SettingSearch(const KnobSpace& space, size_t budget, uint64_t seed, size_t devices)
      : space_(space), budget_(budget), devices_(devices), random_(seed) {
    if (space.size() <= kMostEnumerated) {
      pool_ = all_allowed(space);
      exhaustive_ = pool_.size() + (space.allows(space.as_written()) ? 0 : 1) <= budget;
      random_.shuffle(pool_);
    } else {
      for (size_t i = 0; i < kRandomDraws * 10 && pool_.size() < kRandomDraws; ++i) {
        Setting drawn = mutated(space.as_written(), 4 * space.knobs().size());
        if (space.allows(drawn)) pool_.push_back(std::move(drawn));
      }
    }
  }

  std::vector<Trial> run(const MeasureSettings& measure, const PrepareSettings& prepare) {
    const auto prepared_batch = [&] {
      std::vector<Setting> batch = next_batch();
      prepare(batch);
      return batch;
    };
    // A batch that is chosen one step early compiles while the device is busy, but learns nothing
    // from the step before it. That pays only where there are many.
    const bool early = exhaustive_ || budget_ >= kLeastBudgetToChooseEarly;
    for (std::vector<Setting> batch = prepared_batch(); !batch.empty();) {
      const std::vector<Setting> following = early ? prepared_batch() : std::vector<Setting>();
      const auto times = measure(batch);
      if (times.empty()) break;
      for (size_t i = 0; i < batch.size(); ++i) trials_.push_back({batch[i], times.at(i)});
      batch = following.empty() ? prepared_batch() : following;
    }
    return trials_;
  }

 private:
  Setting mutated(Setting setting, size_t changes) {
    for (size_t i = 0; i < changes; ++i) {
      const size_t knob = random_.below(setting.size());
      setting[knob] = random_.below(space_.knobs()[knob].values.size());
    }
    return setting;
  }

  void take(const std::vector<Setting>& offered, size_t up_to, std::vector<Setting>& batch) {
    for (const Setting& setting : offered) {
      if (batch.size() >= up_to) return;
      if (space_.allows(setting) && taken_.insert(setting).second) batch.push_back(setting);
    }
  }

  // Settings one or two changes from the best few, the most promising first.
  std::vector<Setting> promising() {
    std::vector<Trial> ranked = trials_;
    std::stable_sort(ranked.begin(), ranked.end(), [](const Trial& left, const Trial& right) {
      return left.us.value_or(INFINITY) < right.us.value_or(INFINITY);
    });
    const Surrogate surrogate(space_, ranked);
    std::set<std::pair<double, Setting>> scored;
    for (size_t i = 0; i < kRandomDraws; ++i) {
      const Setting& parent = ranked[random_.below(std::min(kElite, ranked.size()))].setting;
      Setting child = mutated(parent, 1 + i % 3);
      scored.emplace(surrogate.predict(child), std::move(child));
    }
    std::vector<Setting> ordered;
    ordered.reserve(scored.size());
    for (const auto& entry : scored) ordered.push_back(entry.second);
    return ordered;
  }

  std::vector<Setting> next_batch() {
    const size_t size = std::min(exhaustive_ ? kExhaustiveBatch * devices_
                                             : std::clamp<size_t>(budget_ / 4, 4, 16 * devices_),
                                 budget_ - taken_.size());
    std::vector<Setting> batch;
    if (size == 0) return batch;
    if (taken_.empty()) {
      batch.push_back(space_.as_written());
      taken_.insert(space_.as_written());
      // The author's values are a good guess, so half of the first batch stays near them.
      for (size_t i = 0; !exhaustive_ && i < kRandomDraws; ++i) {
        take({mutated(space_.as_written(), 2)}, size / 2, batch);
      }
    } else if (!exhaustive_ && !trials_.empty()) {
      take(promising(), size - size / 4, batch);
    }
    take(pool_, size, batch);
    return batch;
  }

  const KnobSpace& space_;
  size_t budget_;
  size_t devices_;
  Random random_;
  bool exhaustive_ = false;
  std::vector<Setting> pool_;  // allowed settings in random order
  std::set<Setting> taken_;
  std::vector<Trial> trials_;
};

}  // namespace

std::vector<Trial> search_settings(const KnobSpace& space, size_t budget, uint64_t seed,
                                   const MeasureSettings& measure, const PrepareSettings& prepare,
                                   size_t devices) {
  return SettingSearch(space, budget, seed, devices).run(measure, prepare);
}

}  // namespace hone
