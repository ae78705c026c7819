#pragma once

#include <string>
#include <vector>

#include "task/expression.h"

namespace hone {

struct Knob {
  std::string name;
  std::vector<std::string> values;
  size_t value_offset = 0;  // where the source states the present value
  size_t value_length = 0;
};

// For each knob, the index of one of its values.
using Setting = std::vector<size_t>;

// The `// tune:` and `// tune-require:` comments of a kernel.
class KnobSpace {
 public:
  // An error names the line and the cure.
  static Result<KnobSpace> parse(std::string source);

  const std::vector<Knob>& knobs() const { return knobs_; }
  const Setting& as_written() const { return as_written_; }
  // The number of settings before the requirements are applied.
  double size() const;

  bool allows(const Setting& setting) const;
  std::string source_with(const Setting& setting) const;
  // "kTile=32 ROWS=8"
  std::string describe(const Setting& setting) const;

 private:
  Result<void> read_line(std::string_view line);
  Result<void> add_knob(std::string_view code, std::string_view list);
  Integers values_at(const Setting& setting) const;

  std::string source_;
  std::vector<Knob> knobs_;
  Setting as_written_;
  // Other constants, in order, so that a requirement may name one that derives from knobs.
  std::vector<std::pair<std::string, Expression>> constants_;
  std::vector<Expression> requirements_;
};

}  // namespace hone
