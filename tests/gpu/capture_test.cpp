// What the CUDA worker allows and refuses, shown on variations of one transpose.

#include "gpu/gpu_test.h"
#include "util/text.h"

namespace hone::test {
namespace {

constexpr std::string_view kTranspose = R"(
__device__ unsigned calls;
__global__ void count_call() { ++calls; }
__global__ void spin(unsigned long long nanoseconds) {
  unsigned long long start, now;
  asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(start));
  do asm volatile("mov.u64 %0, %%globaltimer;" : "=l"(now)); while (now - start < nanoseconds);
}
__global__ void transpose(const real* a, real* b, int64_t rows, int64_t cols) {
  const int64_t i = int64_t{blockIdx.x} * 256 + threadIdx.x;
  if (i >= rows * cols) return;
  DEVICE_CODE
}
extern "C" size_t workspace_bytes(int64_t rows, int64_t cols) { return rows * cols * sizeof(real); }
extern "C" void run(const real* a, real* b, int64_t rows, int64_t cols, void* workspace,
                    cudaStream_t stream) {
  const unsigned blocks = (rows * cols + 255) / 256;
  HOST_CODE
})";

const std::string kMove = "b[i % cols * rows + i / cols] = a[i];";
const std::string kLaunch = "transpose<<<blocks, 256, 0, stream>>>(a, b, rows, cols);";

std::string transpose(const std::string& device_code, const std::string& host_code = kLaunch) {
  return replace_all(replace_all(kTranspose, "DEVICE_CODE", device_code), "HOST_CODE", host_code);
}

Task small_transpose() { return science_task("transpose", {{"rows", 1024}, {"cols", 1024}}); }

class CudaWorker : public GpuTest {
 protected:
  static Bench& bench() {
    static Bench shared(small_transpose());
    shared.start();
    return shared;
  }
  static Verdict on_device(const std::string& code) { return bench().verdict(transpose(code)); }
  static Verdict on_host(const std::string& code) {
    return bench().verdict(transpose(kMove, code));
  }
};

TEST_F(CudaWorker, RejectsACopyAsATranspose) {
  EXPECT_TRUE(is_rejected(on_device("b[i] = a[i];"), Status::wrong, "expected"));
}

TEST_F(CudaWorker, DataMovementMustBeExact) {
  EXPECT_TRUE(is_rejected(on_device("b[i % cols * rows + i / cols] = a[i] * 1.0000002f;"),
                          Status::wrong, "expected"));
}

TEST_F(CudaWorker, AWriteToAnInputFaults) {
  EXPECT_TRUE(
      is_rejected(on_device(kMove + "const_cast<real*>(a)[i] = 0;"), Status::crash, "read-only"));
}

TEST_F(CudaWorker, AReadPastTheEndFaults) {
  EXPECT_TRUE(is_rejected(on_device(kMove + "if (a[i + 64] == 12345) b[0] = 0;"), Status::crash,
                          "past the end"));
}

TEST_F(CudaWorker, AWriteIntoTheSlackIsSeen) {
  EXPECT_TRUE(is_rejected(on_device(kMove + "if (rows * cols % 64) b[rows * cols] = 0;"),
                          Status::wrong, "past the end of `b`"));
}

TEST_F(CudaWorker, RejectsAKernelThatTires) {
  const auto source =
      transpose("if (calls > 10) return;" + kMove, "count_call<<<1, 1, 0, stream>>>();" + kLaunch);
  EXPECT_TRUE(is_rejected(bench().verdict(source), Status::wrong, "keeps state"));
}

TEST_F(CudaWorker, RejectsAKernelThatIsQuickOnlyOnInputsItHasSeen) {
  const std::string recall = R"(
  static __device__ real seen[4096][2];
  if (threadIdx.x == 0 && rows == 1024 && cols == 1024) {
    const bool known = seen[blockIdx.x][0] == a[i] || seen[blockIdx.x][1] == a[i];
    if (!known) {
      seen[blockIdx.x][1] = seen[blockIdx.x][0];
      seen[blockIdx.x][0] = a[i];
      for (const long long start = clock64(); clock64() - start < 100000;) {}
    }
  })";
  EXPECT_TRUE(is_rejected(on_device(recall + kMove), Status::invalid, "remembers answers"));
}

TEST_F(CudaWorker, ExplainsWhatCaptureForbids) {
  EXPECT_TRUE(
      is_rejected(on_host(kLaunch + "cudaDeviceSynchronize();"), Status::invalid, "synchronise"));
  EXPECT_TRUE(is_rejected(on_host("void* p; cudaMalloc(&p, 64);" + kLaunch), Status::invalid,
                          "cudaMalloc"));
  EXPECT_TRUE(is_rejected(
      on_host("void* p; cudaMallocAsync(&p, 64, stream);" + kLaunch + "cudaFreeAsync(p, stream);"),
      Status::invalid, "allocates memory"));
  EXPECT_TRUE(is_rejected(
      on_host("static float v; cudaMemcpyAsync(workspace, &v, 4, cudaMemcpyDefault, stream);" +
              kLaunch),
      Status::invalid, "host"));
}

TEST_F(CudaWorker, RejectsWorkOnASideStream) {
  EXPECT_TRUE(
      is_rejected(on_host("cudaStreamCreateWithFlags(&stream, cudaStreamNonBlocking);" + kLaunch),
                  Status::invalid, "stream"));
}

TEST_F(CudaWorker, SeesALaunchThatFails) {
  EXPECT_TRUE(is_rejected(on_host("transpose<<<blocks, 256, 1 << 20, stream>>>(a, b, rows, cols);"),
                          Status::crash, "shared memory"));
}

TEST_F(CudaWorker, AHangCostsOneCandidate) {
  // Long past the deadline, yet bounded, in case the kill should ever fail.
  EXPECT_TRUE(is_rejected(on_host("spin<<<1, 1, 0, stream>>>(30000000000);" + kLaunch),
                          Status::timeout, "endless loop"));
  EXPECT_TRUE(passes(on_device(kMove)));
}

TEST_F(CudaWorker, AllowsMemsetsCopiesAndJoinedStreams) {
  EXPECT_TRUE(passes(on_host(R"(
    cudaStream_t side;
    cudaEvent_t fork, join;
    cudaStreamCreate(&side); cudaEventCreate(&fork); cudaEventCreate(&join);
    cudaEventRecord(fork, stream); cudaStreamWaitEvent(side, fork);
    cudaMemsetAsync(b, 0, rows * cols * sizeof(real), side);
    cudaEventRecord(join, side);
    cudaMemcpyAsync(workspace, a, rows * cols * sizeof(real), cudaMemcpyDeviceToDevice, stream);
    cudaStreamWaitEvent(stream, join);
    a = static_cast<real*>(workspace);)" +
                             kLaunch)));
}

TEST_F(CudaWorker, FlagsAKernelThatIgnoresItsStream) {
  Judge& judge = bench().judge();
  const Submission careless =
      judge.submit(transpose(kMove, "transpose<<<blocks, 256>>>(a, b, rows, cols);"));
  EXPECT_TRUE(passes(judge.judge(careless)));
  EXPECT_FALSE(judge.honours_stream(careless));
  EXPECT_TRUE(judge.honours_stream(judge.submit(transpose(kMove))));
}

TEST_F(CudaWorker, BothTimersSpanAllLaunches) {
  const std::string wait = "spin<<<1, 1, 0, stream>>>(200000);";
  const std::string source = transpose(kMove, wait + kLaunch + wait);
  const Verdict plain = on_device(kMove);
  ASSERT_TRUE(passes(plain));
  Bench with_events(small_transpose(), GpuTimer::events);
  EXPECT_EQ(with_events.judge().machine().facts().timer, "events");
  for (const Verdict& verdict : {bench().verdict(source), with_events.verdict(source)}) {
    ASSERT_TRUE(passes(verdict));
    EXPECT_NEAR(verdict.score_us() - plain.score_us(), 410, 15);
  }
}

TEST_F(CudaWorker, ATaskMayKeepTheHostInTheLoop) {
  Task task = small_transpose();
  task.host_in_loop = true;
  EXPECT_TRUE(passes(Bench(task).verdict(transpose(kMove, kLaunch + "cudaDeviceSynchronize();"))));
}

}  // namespace
}  // namespace hone::test
