#pragma once

#include "util/files.h"
#include "util/json.h"

namespace hone {

// `results` lists the tasks' objects of `hone bench --json`. One with a `page`, which is a path
// from the folder of `path`, links to it.
void write_bench_page(const fs::path& path, const OrderedJson& results);

}  // namespace hone
