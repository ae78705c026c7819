#include "task/npy.h"

#include "support/npy_text.h"
#include "support/support.h"

namespace hone::test {
namespace {

NpyFile open_npy(const std::string& bytes) {
  const TemporaryFolder folder;
  write_file(folder.path() / "x.npy", bytes);
  return NpyFile(folder.path() / "x.npy");
}

TEST(Npy, ReadsEachTypeAndByteOrder) {
  EXPECT_EQ(open_npy(npy_text<float>("<f4", "2,", {0, -1.5})).number(1), -1.5);
  EXPECT_EQ(open_npy(npy_text<double>("<f8", "", {0.1})).number(0), 0.1);
  EXPECT_EQ(open_npy(npy_text<uint16_t>("<f2", "1,", {0xC100})).number(0), -2.5);
  EXPECT_EQ(open_npy(npy_text<uint8_t>(">i2", "1,", {0xFF, 0x01})).integer(0), -255);
  EXPECT_EQ(open_npy(npy_text<uint8_t>("|u1", "1,", {0xFF})).integer(0), 255);
  EXPECT_EQ(open_npy(npy_text<int64_t>("<i8", "1,", {INT64_MAX})).integer(0), INT64_MAX);
}

TEST(Npy, CountsByRowsInAFortranFile) {
  const NpyFile file = open_npy(npy_text<int32_t>("<i4", "2, 3", {0, 3, 1, 4, 2, 5}, "True"));
  for (int i = 0; i < 6; ++i) EXPECT_EQ(file.integer(i), i);
}

TEST(Npy, SaysWhatIsWrong) {
  const std::vector<std::pair<std::string, std::string>> bad = {
      {"", "it is empty"},
      {"1,2,3\n4,5,6\n7,8,9\n", "not a .npy file"},
      {"PK\x03\x04", ".npz archive"},
      {npy_text<float>("<c8", "1,", {0, 0}), "'<c8', is not a plain"},
      {npy_text<float>("|O", "1,", {0, 0}), "is not a plain"},
      {npy_text<float>("<f4", "3,", {0, 0}), "cut off"},
      {npy_text<float>("<f4", "-1,", {}), "not a list of sizes"},
      {npy_text<float>("<f4", "4294967296, 4294967296", {}), "limit of 2^40"}};
  for (const auto& entry : bad) {
    EXPECT_THAT(error_of([&] { open_npy(entry.first); }),
                testing::AllOf(HasSubstr("x.npy"), HasSubstr(entry.second)));
  }
}

}  // namespace
}  // namespace hone::test
