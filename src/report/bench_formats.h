#pragma once

// A benchmark in each form. `results` lists the tasks' objects of `hone bench --json`.

#include "util/json.h"

namespace hone {

std::string bench_text(const OrderedJson& results);
std::string bench_markdown(const OrderedJson& results);
// One row for each kernel, precision and timed case, with every digit.
std::string bench_csv(const OrderedJson& results);

}  // namespace hone
