#include "report/bench_page.h"

#include "report/bench_summary.h"
#include "report/page.h"

namespace hone {

void write_bench_page(const fs::path& path, const OrderedJson& results) {
  write_page(path, PageKind::bench, {{"tasks", results}, {"summary", summarize_bench(results)}});
}

}  // namespace hone
