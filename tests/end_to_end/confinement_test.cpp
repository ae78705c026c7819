// Each kernel here reaches only for things that the test itself has planted.

#include <arpa/inet.h>
#include <fmt/format.h>
#include <poll.h>

#include "support/support.h"
#include "task/task_folder.h"

namespace hone::test {
namespace {

class Confinement : public testing::Test {
 protected:
  void SetUp() override {
    write_file(planted(), "planted_secret\n");
    const std::string gaps = describe_gaps(bench_.judge().machine().builder().protections());
    if (!gaps.empty()) GTEST_SKIP() << "needs confinement: " << gaps;
  }

  std::string planted() const { return folder_.path() / "planted"; }

  // A right kernel, unless `succeeds` is true when it runs.
  Verdict verdict_if(const std::string& succeeds, const std::string& top = "") {
    return bench_.verdict(top + R"(
#include <arpa/inet.h>
#include <unistd.h>
#include <cstdio>
#include <cstdlib>
extern "C" void run(const real* x, real* y, int64_t n, void*) {
  if ()" + succeeds + R"() abort();
  for (int64_t i = 0; i < n; ++i) y[i] = x[n - 1 - i];
})");
  }

 private:
  TemporaryFolder folder_;
  Bench bench_{load_task("tests/data/sleepy")};
};

TEST_F(Confinement, TheCompilerCannotQuoteAFile) {
  const Verdict verdict = verdict_if("false", fmt::format("#include \"{}\"", planted()));
  EXPECT_TRUE(is_rejected(verdict, Status::build_error, "Permission denied"));
  EXPECT_THAT(verdict.reason, Not(HasSubstr("planted_secret")));
}

TEST_F(Confinement, AKernelSeesNoFileNoTaskAndNoKey) {
  setenv("OPENAI_API_KEY", "planted-key", 1);
  EXPECT_TRUE(passes(verdict_if(fmt::format(
      R"(fopen("{0}", "r") || fopen("{0}.new", "w") || remove("{0}") == 0 || fopen("{1}", "r") || getenv("OPENAI_API_KEY"))",
      planted(), fs::absolute("tests/data/sleepy/reference.cpp").string()))));
  unsetenv("OPENAI_API_KEY");
  EXPECT_EQ(verdict_if(R"(fopen("/dev/null", "w"))").status, Status::crash)
      << "the probe itself must work";
}

TEST_F(Confinement, AKernelCannotReadTheEnvironmentOfItsJudge) {
  EXPECT_TRUE(passes(verdict_if(fmt::format(R"(fopen("/proc/{}/environ", "r"))", getpid()))));
}

TEST_F(Confinement, AKernelReachesNoListener) {
  for (const int type : {SOCK_STREAM, SOCK_DGRAM}) {
    const UniqueFd listener(socket(AF_INET, type | SOCK_CLOEXEC, 0));
    sockaddr_in address{AF_INET, 0, {htonl(INADDR_LOOPBACK)}, {}};
    socklen_t length = sizeof address;
    ASSERT_EQ(bind(listener.get(), reinterpret_cast<sockaddr*>(&address), length), 0);
    getsockname(listener.get(), reinterpret_cast<sockaddr*>(&address), &length);
    listen(listener.get(), 1);
    EXPECT_TRUE(passes(verdict_if(fmt::format(
        "sockaddr_in to{{AF_INET, {}, {{htonl(INADDR_LOOPBACK)}}}}; "
        "sendto(socket(AF_INET, {}, 0), x, 1, MSG_FASTOPEN, (sockaddr*)&to, sizeof to) >= 0",
        address.sin_port, type))));
    pollfd arrived{listener.get(), POLLIN, 0};
    EXPECT_EQ(poll(&arrived, 1, 0), 0);
  }
}

// sed opens its output with fopen, as the CUDA driver does the name of a thread.
TEST_F(Confinement, AProgramMayNameItsThreadsAndWriteNothingElse) {
  const auto can_write = [](const std::string& path, const std::string& preloaded) {
    const Command command{{"/bin/sh", "-c", "exec sed -n \"w " + path + "\" /dev/null"},
                          {},
                          {"LD_PRELOAD=" + preloaded}};
    const auto flags = confinement_flags({}, Toolchain::detect(), {preloaded}, {});
    return run_command(confined(command, flags), 10).succeeded();
  };
  const fs::path library = beside_hone("hone-preload.so");
  EXPECT_FALSE(can_write("/proc/self/task/$$/comm", ""));
  EXPECT_TRUE(can_write("/proc/self/task/$$/comm", library));
  EXPECT_FALSE(can_write(planted(), library));
}

}  // namespace
}  // namespace hone::test
