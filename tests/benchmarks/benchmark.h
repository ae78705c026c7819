#pragma once

// Measures the judge itself. Each benchmark prints its figures, and fails if it misses its target.

#include <fmt/format.h>

#include "gpu/gpu_test.h"
#include "util/json.h"
#include "util/text.h"

namespace hone::test {

class Benchmark : public GpuTest {
 protected:
  fs::path path(const std::string& name) const { return folder_.path() / name; }

  // One for each line of a command's --json output.
  static std::vector<Json> results_of(const std::vector<std::string>& arguments) {
    const Ran ran = run_hone_on_gpu(arguments);
    EXPECT_EQ(ran.status, 0) << ran.err;
    if (is_one_of("--timings", arguments)) {
      fmt::print("{}", ran.err.substr(ran.err.rfind('\n', ran.err.find(" times\n")) + 1));
    }
    std::vector<Json> results;
    for (const std::string_view line : split_lines(ran.out)) results.push_back(Json::parse(line));
    return results;
  }

 private:
  TemporaryFolder folder_;
};

}  // namespace hone::test
