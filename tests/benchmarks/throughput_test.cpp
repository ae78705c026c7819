// How many 8192 x 8192 transposes the pipeline gets through, with nothing from the build cache.

#include "benchmarks/benchmark.h"
#include "compile/knobs.h"
#include "search/tuner.h"
#include "task/task_folder.h"

namespace hone::test {
namespace {

constexpr const char* kTask = "tasks/science/transpose";
constexpr const char* kTiled = R"(
constexpr int kHeight = 32;  // tune: 16, 32, 64, 96
constexpr int kWidth = 32;   // tune: 32, 64, 96
constexpr int kWarps = 8;    // tune: 2, 4, 8, 16
constexpr int kPad = 1;      // tune: 0, 1, 3
__global__ void transpose(const real* a, real* b, int64_t rows, int64_t cols) {
  __shared__ real tile[kHeight][kWidth + kPad];
  const int64_t top = blockIdx.y * kHeight;
  const int64_t left = blockIdx.x * kWidth;
  for (int r = threadIdx.y; r < kHeight && top + r < rows; r += kWarps)
    for (int c = threadIdx.x; c < kWidth && left + c < cols; c += 32)
      tile[r][c] = a[(top + r) * cols + left + c];
  __syncthreads();
  for (int c = threadIdx.y; c < kWidth && left + c < cols; c += kWarps)
    for (int r = threadIdx.x; r < kHeight && top + r < rows; r += 32)
      b[(left + c) * rows + top + r] = tile[r][c];
}
extern "C" void run(const real* a, real* b, int64_t rows, int64_t cols, void*, cudaStream_t stream) {
  const dim3 grid((cols + kWidth - 1) / kWidth, (rows + kHeight - 1) / kHeight);
  transpose<<<grid, dim3(32, kWarps), 0, stream>>>(a, b, rows, cols);
})";

std::string uncached_source() { return fmt::format("// {}{}", fresh_seed(), kTiled); }

using Throughput = Benchmark;

// The whole command counts: the reference's answers, the start and cuBLAS too.
TEST_F(Throughput, ACandidateASecond) {
  const KnobSpace space = KnobSpace::parse(uncached_source()).value();
  std::vector<std::string> command = {"check", kTask, "--json", "--timings"};
  for (size_t i = 0; i < 64; ++i) {
    command.push_back(path(fmt::format("{}.cu", i)));
    write_file(command.back(), space.source_with({i % 4, i / 4 % 2, i / 8 % 4, i / 32}));
  }
  const Stopwatch watch;
  EXPECT_EQ(results_of(command).size(), 64);
  const double seconds = watch.seconds();
  fmt::print("64 candidates in {:.1f} s\n", seconds);
  EXPECT_LE(seconds, 64);
}

TEST_F(Throughput, TwoSettingsASecond) {
  const Task task = load_task(kTask);
  Machine machine(task.target);
  RunSettings settings;
  settings.tune_budget = 120;
  RunStore store(path("run"), {}, "{}",
                 Candidate{.origin = Origin::start, .source = uncached_source()});
  Progress progress;
  const auto evaluator = make_evaluator(task, machine, progress, test_seed());
  hone::Run run(store, settings, *evaluator, progress);
  const Stopwatch watch;
  tune_promising(run);
  const double per_minute = 60 * static_cast<double>(store.trial_count()) / watch.seconds();
  fmt::print("{} settings, {:.0f} a minute\n", store.trial_count(), per_minute);
  EXPECT_EQ(store.trial_count(), 120);
  EXPECT_GE(per_minute, 120);
}

}  // namespace
}  // namespace hone::test
