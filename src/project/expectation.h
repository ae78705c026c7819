#pragma once

// What a right run of a program gives, on one input. There is no oracle, so the original stands for
// one: its repeats show what varies, and an emptied kernel shows what matters.

#include <set>

#include "project/evidence.h"

namespace hone {

struct Rounding {
  ElementType precision = ElementType::f32;  // the lowest that the regions compute in
  double steps = 1;                          // how often its errors may add up
  std::optional<double> tolerance = {};      // the user's, in place of what those two give
};

class Expectation {
 public:
  Expectation(Evidence&& original, Rounding rounding);

  // Another run of the original, or of one that only rounds differently.
  void add_repeat(const Evidence& repeat);
  // After the repeats: a run with a kernel emptied. False if nothing shows that, not even the
  // `complaint` of its trace.
  bool add_emptied(const Evidence& emptied, const std::string& complaint);

  struct Marked {
    std::string complaint = {};
    double rel_error = 0;  // of the worst series that is compared
  };
  // Without injection a run has no copies, and none is missed.
  Marked mark(const Evidence& found, Injection injection) const;

  // Each with the reason.
  std::vector<std::string> masks() const;
  // How many of each kind.
  std::string describe_compared() const;

 private:
  struct Rule {
    Series series;
    ElementType type = ElementType::f64;
    std::string mask = {};  // why it is not compared
    double spread = 0;      // the largest RMS difference of a repeat
    double worst_spread = 0;
    double effect = 0;  // the least RMS difference that an emptied kernel makes, if any does
  };

  Marked mark_series(const std::string& name, const Rule& rule, const Series& found) const;
  double allowed_rms(const Rule& rule, double size, bool whole) const;
  // By name, with the complaint. `error` is raised to the worst one.
  std::map<std::string, std::string> faults_in(const Evidence& found, Injection injection,
                                               double& error) const;
  bool can_do_without(const std::set<std::string>& names) const;

  Rounding rounding_;
  std::map<std::string, Rule> rules_;
  bool lines_vary_ = false;
  std::vector<std::set<std::string>> catchers_;  // for each emptied kernel, the series that show it
};

}  // namespace hone
