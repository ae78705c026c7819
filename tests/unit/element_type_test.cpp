#include "task/element_type.h"

#include <cmath>

#include "support/support.h"

namespace hone::test {
namespace {

TEST(ElementType, EverySixteenBitValueSurvivesARoundTrip) {
  for (const ElementType type : {ElementType::f16, ElementType::bf16}) {
    for (uint32_t pattern = 0; pattern <= UINT16_MAX; ++pattern) {
      const auto bits = static_cast<uint16_t>(pattern);
      double value = 0;
      uint16_t again = 0;
      load_values(type, reinterpret_cast<const std::byte*>(&bits), 1, &value);
      store_values(type, &value, 1, reinterpret_cast<std::byte*>(&again));
      ASSERT_TRUE(std::isnan(value) ? std::isnan(round_to(type, value)) : again == bits) << pattern;
    }
  }
}

TEST(ElementType, RoundsToNearestEven) {
  EXPECT_EQ(round_to(ElementType::f16, 2049), 2048);
  EXPECT_EQ(round_to(ElementType::f16, 2051), 2052);
  EXPECT_EQ(round_to(ElementType::f16, 65519), 65504);
  EXPECT_EQ(round_to(ElementType::f16, -65520), -INFINITY);
  EXPECT_EQ(round_to(ElementType::f16, 0x1.8p-24), 0x1p-23);
  EXPECT_EQ(round_to(ElementType::bf16, 257), 256);
  EXPECT_EQ(round_to(ElementType::bf16, 259), 260);
}

}  // namespace
}  // namespace hone::test
