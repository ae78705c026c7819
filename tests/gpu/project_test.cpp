// What only a GPU can show of a whole program: the injection, and the tools on a few launches.

#include <fmt/format.h>

#include "evaluator/evaluator.h"
#include "gpu/gpu_test.h"
#include "profile/diagnosis.h"
#include "util/text.h"

namespace hone::test {
namespace {

// It prints nothing that depends on its kernel. With no argument it launches none.
constexpr const char* kProgram = R"(#include <cstdlib>
#include <unistd.h>
constexpr int kCount = 1 << 16;
__global__ void grow(float* x) {
  const int i = blockIdx.x * 256 + threadIdx.x;
  x[i] += 1.0f + i / 4096;
}
void advance(float* x) { grow<<<kCount / 256, 256>>>(x); }
int main(int count, char** words) {
  if (count < 2) return 0;
  float *x, *pinned, *plain = new float[kCount];
  cudaMalloc(&x, kCount * 4);
  cudaMallocHost(&pinned, kCount * 4);
  cudaMemset(x, 0, kCount * 4);
  for (int step = atoi(words[1]); step > 0; --step) advance(x);
  cudaMemcpy(plain, x, kCount * 4, cudaMemcpyDeviceToHost);
  cudaMemcpy(plain, x, 400, cudaMemcpyDefault);
  cudaMemcpy2D(plain, 64, x, 1024, 16, 10, cudaMemcpyDeviceToHost);
  cudaMemcpyAsync(pinned, x, 800, cudaMemcpyDeviceToHost);
  return cudaDeviceSynchronize();
}
)";

class CudaProgram : public GpuTest {
 protected:
  fs::path path(const std::string& name) const { return folder_.path() / name; }

  Ran init(const std::string& run, const std::string& architecture = "native") {
    write_file(path("app/main.cu"), kProgram);
    return run_hone_on_gpu({"init", path("task"), "--project", path("app"), "--build",
                            "nvcc -o app main.cu -arch=" + architecture, "--run", run});
  }

 private:
  TemporaryFolder folder_;
};

TEST_F(CudaProgram, IsJudgedByWhatItCopiesBack) {
  const Ran made = init("./app 10000");
  ASSERT_EQ(made.status, 0) << made.err;
  fmt::print("{}", made.out);
  EXPECT_THAT(made.out, testing::ContainsRegex("grow +10000 "));
  EXPECT_THAT(made.out, HasSubstr("copies from the device: 4"));

  const Task task = load_task(path("task"));
  const std::string start = *task.kernel_file("kernel");
  Machine machine(task.target);
  Progress progress;
  const auto evaluator = make_evaluator(task, machine, progress, test_seed());
  const auto verdict_of = [&](const std::string& source) {
    return evaluator->judge(evaluator->submit(source), Depth::rank);
  };
  const Peers peers = evaluator->measure_peers(start);
  ASSERT_TRUE(passes(*peers.start));
  EXPECT_TRUE(is_rejected(verdict_of(replace_all(start, "x[i] +=", "if (i != 9999) x[i] +=")),
                          Status::wrong, "element 9999"));
  // Time on the host between launches counts.
  const Verdict dawdling = verdict_of(replace_all(start, ">>>(x);", ">>>(x); usleep(20);"));
  ASSERT_TRUE(passes(dawdling));
  EXPECT_GT(dawdling.score_us(), 200e3);

  const Observation observation = evaluator->observe(start, *peers.start, 0);
  fmt::print("{}", describe(observation, diagnose(observation)));
  EXPECT_EQ(main_kernel(observation)->run.launches, 10000);

  const std::string racing =
      replace_all(start, "  x[i] +=", "  __shared__ volatile int s; s = i; if (s >= 0) x[i] +=");
  const Evaluation evaluation = evaluator->confirm("racing", racing, *peers.start, start, peers);
  EXPECT_THAT(evaluation.reason, HasSubstr("racecheck"))
      << join(evaluation.coverage.not_checked, "\n");
}

TEST_F(CudaProgram, WhatCannotWorkIsRefusedWithTheCure) {
  EXPECT_THAT(init("./app").err, HasSubstr("launches no kernel"));
  EXPECT_THAT(init("./app 1", "sm_35").err, HasSubstr("in its place"));
}

}  // namespace
}  // namespace hone::test
