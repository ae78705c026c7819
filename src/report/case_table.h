#pragma once

// A result's timed cases as rows of a table. They are read from its JSON, which is also what a
// benchmark keeps to resume from.

#include "report/table.h"
#include "util/json.h"

namespace hone {

// Of two numbers, either of which may be null.
std::optional<double> ratio_of(const OrderedJson& peer_us, const OrderedJson& us);

// Each gives "-" for a value that is not known.
std::string time_cell(std::optional<double> microseconds);
std::string ratio_cell(std::optional<double> ratio);
std::string share_cell(std::optional<double> share);
std::string error_cell(std::optional<double> rel_error);

Row case_heading();
Row case_row(const OrderedJson& timed);

}  // namespace hone
