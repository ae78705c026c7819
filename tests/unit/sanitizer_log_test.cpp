#include "judge/sanitizer_log.h"

#include "support/support.h"

namespace hone::test {
namespace {

TEST(SanitizerLog, AFindingHasItsPlaceOnOneLine) {
  EXPECT_EQ(first_finding("========= COMPUTE-SANITIZER\n"
                          "========= Invalid __global__ read of size 4 bytes\n"
                          "=========     at scale(float *)+0x90 in kernel.cu:7\n"
                          "========= \n"
                          "========= ERROR SUMMARY: 1 error\n"),
            "Invalid __global__ read of size 4 bytes at scale(float *)+0x90 in kernel.cu:7");
}

TEST(SanitizerLog, AFindingNeedsNoSymbols) {
  EXPECT_EQ(first_finding("==7==ERROR: AddressSanitizer: heap-buffer-overflow on address 0x6\n"
                          "READ of size 4 at 0x6 thread T0\n"
                          "    #0 0x7f  (/builds/3c/library.so+0x1907)\n"),
            "heap-buffer-overflow; read of size 4 at library.so+0x1907");
}

TEST(SanitizerLog, AToolThatCouldNotRunIsNeitherAFindingNorClean) {
  const std::string log =
      "========= COMPUTE-SANITIZER\n========= Error: Device not supported.\n"
      "========= ERROR SUMMARY: 1 error\n";
  EXPECT_EQ(first_finding(log), "");
  EXPECT_THAT(trouble_in(log), HasSubstr("Device not supported"));
  EXPECT_NE(trouble_in("========= COMPUTE-SANITIZER\n"), "");
  EXPECT_EQ(trouble_in("========= COMPUTE-SANITIZER\n========= ERROR SUMMARY: 0 errors\n"), "");
  EXPECT_EQ(trouble_in("========= RACECHECK SUMMARY: 0 hazards displayed (0 errors, 0 warnings)"),
            "");
}

}  // namespace
}  // namespace hone::test
