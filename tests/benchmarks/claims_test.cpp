// Whether "faster" is said when it is true, and only then.

#include "benchmarks/benchmark.h"
#include "judge/statistics.h"

namespace hone::test {
namespace {

// It moves kPercent of the elements: above 100, some of them twice.
constexpr std::string_view kKernel = R"(
constexpr int kPercent = PERCENT
constexpr int kNothing = NOTHING
__global__ void reverse(const real* x, real* y, int64_t n) {
  int64_t i = int64_t{blockIdx.x} * 256 + threadIdx.x;
  if (i >= n) i = (i - n) % n;
  y[i] = x[n - 1 - i];
}
extern "C" void run(const real* x, real* y, int64_t n, void*, cudaStream_t stream) {
  reverse<<<(n * kPercent / 100 + 255) / 256, 256, 0, stream>>>(x, y, n);
})";

class Claims : public Benchmark {
 protected:
  void write_reversal(const std::string& timed, const std::string& percent = "100;",
                      const std::string& nothing = "0;") {
    write_task(
        path("task"),
        {{"task.toml", R"(name = "reverse"
description = "y is x in reverse."
args = [
  { name = "x", role = "in", type = "real", shape = ["n"] },
  { name = "y", role = "out", type = "real", shape = ["n"] },
  { name = "n", type = "i64" },
]
domain = { n = [1, 100_000_000] }
timed = )" + timed},
         {"reference.cpp", read_text_or_throw("tests/data/sleepy/reference.cpp")},
         {"kernel.cu", replace_all(replace_all(kKernel, "PERCENT", percent), "NOTHING", nothing)}});
  }

  Json tune() {
    Json result = results_of({"optimize", path("task"), "--out", path("run"), "--tune-budget",
                              "200", "--json"})
                      .at(0);
    fmt::print("{} settings: faster {}, confirmation {}, notes {}\n",
               result["search"]["settings_tried"].dump(), result["faster"].dump(),
               result["confirmation"].dump(), result["notes"].dump());
    return result;
  }
};

TEST_F(Claims, TwoHundredEqualKernelsGiveNone) {
  std::string nothing = "0;  // tune: 0";
  for (int value = 1; value < 200; ++value) nothing += fmt::format(", {}", value);
  // Short calls are the noisiest, so here the best of 200 looks best.
  write_reversal("[{ n = 1_000_000 }]", "100;", nothing);
  const Json result = tune();
  EXPECT_EQ(result["search"]["settings_tried"], 200);
  EXPECT_EQ(result["faster"], false);
  EXPECT_EQ(result["speedup"], 1.0);
}

TEST_F(Claims, AGainOfFivePercentIsConfirmed) {
  write_reversal("[{ n = 32_000_000 }]", "105;  // tune: 100, 105");
  const Json result = tune();
  EXPECT_EQ(result["faster"], true);
  EXPECT_NEAR(result["speedup"].get<double>(), 1.05, 0.015);
}

TEST_F(Claims, TimesRepeatAcrossProcesses) {
  write_reversal("[{ n = 1_250_000 }, { n = 30_000_000 }]");
  const std::vector<double> limits = {0.05, 0.01};
  std::vector<std::vector<double>> times(limits.size());
  for (int process = 0; process < 5; ++process) {
    const Json result = results_of({"check", path("task"), path("task/kernel.cu"), "--json"}).at(0);
    // The start is the same kernel, in another worker.
    for (size_t i = 0; i < times.size(); ++i) {
      for (const char* key : {"us", "start_us"}) times[i].push_back(result["cases"][i][key]);
    }
  }
  for (size_t i = 0; i < times.size(); ++i) {
    const auto [least, most] = std::minmax_element(times[i].begin(), times[i].end());
    const double spread = (*most - *least) / median(times[i]);
    fmt::print("{:.3f} us: from least to most {:.2f}%\n", fmt::join(times[i], " "), 100 * spread);
    EXPECT_LE(spread, limits[i]);
  }
}

}  // namespace
}  // namespace hone::test
