#include "judge/compare.h"

#include <cmath>

#include "support/support.h"

namespace hone::test {
namespace {

constexpr size_t kCount = 10000;

template <typename T>
const std::byte* bytes_of(const std::vector<T>& values) {
  return reinterpret_cast<const std::byte*>(values.data());
}

// An oracle of tiny values, as a wide softmax has: a fixed tolerance would pass anything.
class Compare : public testing::Test {
 protected:
  Compare() {
    for (double& value : oracle_) value = 1e-9 * random_.normal();
  }

  std::vector<float> off_by(double relative) {
    std::vector<float> values;
    values.reserve(kCount);
    for (const double value : oracle_)
      values.push_back(static_cast<float>(value + 1e-9 * relative * random_.normal()));
    return values;
  }

  std::string complaint(const std::vector<float>& got, double reference_error) {
    const Array narrow{0, ElementType::f32, kCount};
    const Array wide{0, ElementType::f64, kCount};
    Calibration calibration(ElementType::f32);
    calibration.add(narrow, bytes_of(off_by(reference_error)), wide, bytes_of(oracle_));
    return compare({"y", {100, 100}, narrow, bytes_of(got), wide, bytes_of(oracle_), 0xFF},
                   calibration.calibrated(kCount))
        .complaint;
  }

  void expect_at(size_t index, double value) { oracle_[index] = value; }

 private:
  Random random_{1};
  std::vector<double> oracle_ = std::vector<double>(kCount);
};

TEST_F(Compare, AllowsAboutThreeTimesTheReferencesError) {
  EXPECT_EQ(complaint(off_by(3e-6), 1.2e-6), "");
  EXPECT_THAT(complaint(off_by(6e-6), 1.2e-6), HasSubstr("too little precision"));
  EXPECT_THAT(complaint(off_by(2.9e-4), 1.2e-6), HasSubstr("TF32"));
  EXPECT_THAT(complaint(std::vector<float>(kCount), 1.2e-6), HasSubstr("y[0][0] is 0, expected"));
}

TEST_F(Compare, ASloppyReferenceCannotOpenTheGate) { EXPECT_NE(complaint(off_by(2e-4), 1e-2), ""); }

TEST_F(Compare, OneBadElementIsFoundAndNamed) {
  for (const float bad : {NAN, INFINITY, 0.0F}) {
    auto got = off_by(0);
    got[9998] = bad;
    EXPECT_THAT(complaint(got, 1e-6),
                testing::AllOf(HasSubstr("y[99][98] is"), HasSubstr("1 of 10000")));
  }
}

TEST_F(Compare, NanAndInfinityMustMatchInPlace) {
  expect_at(1, NAN);
  expect_at(2, INFINITY);
  expect_at(3, 1e300);
  auto got = off_by(0);
  EXPECT_EQ(complaint(got, 1e-6), "");
  got[2] = -INFINITY;
  EXPECT_THAT(complaint(got, 1e-6), HasSubstr("y[0][2] is -inf, expected inf"));
  got[1] = 0;
  EXPECT_THAT(complaint(got, 1e-6), HasSubstr("y[0][1] is 0, expected nan"));
}

TEST(CompareIntegers, TellsApartWhatADoubleCannot) {
  const Array array{0, ElementType::i64, 1};
  const std::vector<int64_t> expected = {int64_t{1} << 60};
  const std::vector<int64_t> got = {expected[0] + 1};
  EXPECT_THAT(compare({"y", {1}, array, bytes_of(got), array, bytes_of(expected)}, {}).complaint,
              HasSubstr("is 1152921504606846977, expected 1152921504606846976"));
}

}  // namespace
}  // namespace hone::test
