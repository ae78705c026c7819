#pragma once

#include "judge/coverage.h"
#include "judge/statistics.h"

namespace hone {

// What a kernel is measured against.
struct Peers {
  std::optional<Verdict> start;
  std::optional<Verdict> vendor;
  std::vector<std::optional<double>> floors_us;
};

// Judges the start, which also sets the judge's deadlines, then the vendor's call.
Peers measure_peers(Judge& judge, const std::optional<std::string>& start, Progress& progress);

// One timed case at one precision.
struct CaseResult {
  Case at;
  ElementType precision = ElementType::f32;
  std::optional<double> us = {};
  std::optional<double> start_us = {};
  std::optional<double> vendor_us = {};
  std::optional<double> floor_us = {};
  std::optional<double> rel_error = {};
  std::optional<Measurement> vendor_tf32 = {};  // only `hone bench` takes it
};

std::vector<CaseResult> case_results(const Task& task, const Verdict& verdict, const Peers& peers);

// All that hone says about one kernel.
struct Evaluation {
  std::string kernel;
  Status status = Status::invalid;
  std::string reason;
  std::vector<CaseResult> cases;
  std::optional<Confirmation> confirmation;
  std::optional<bool> uses_stream;
  std::string device;
  std::string timer;
  std::vector<std::string> notes;
  Coverage coverage;  // empty unless it passed

  // The geometric mean of start_us / us.
  std::optional<double> speedup() const;
  bool faster() const { return status == Status::pass && confirmation && confirmation->faster(); }
};

// `sanitized` is what the sanitizers covered, if they ran.
Evaluation evaluate(Judge& judge, std::string kernel, const Verdict& verdict, const Peers& peers,
                    const std::optional<Coverage>& sanitized = std::nullopt);

}  // namespace hone
