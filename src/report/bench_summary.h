#pragma once

#include "util/json.h"

namespace hone {

// `results` lists the tasks' objects of `hone bench --json`. Returns an object for each suite and
// precision, and then one for all together if there are several. docs/bench.md has the keys.
OrderedJson summarize_bench(const OrderedJson& results);

}  // namespace hone
