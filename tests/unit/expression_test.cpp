#include "task/expression.h"

#include "support/support.h"

namespace hone::test {
namespace {

Result<int64_t> evaluate(const std::string& text) {
  return Expression::parse(text).and_then([](const Expression& expression) {
    return expression.evaluate({{"n", 10}, {"k", 3}});
  });
}

TEST(Expression, FollowsThePrecedenceOfC) {
  const std::map<std::string, int64_t> cases = {
      {"1 + 2 * n", 21},   {"(1 + 2) * n", 30},      {"n - k - 1", 6},       {"n / k", 3},
      {"n % k", 1},        {"-n + k", -7},           {"cdiv(n, k)", 4},      {"cdiv(9, k)", 3},
      {"cdiv(-n, k)", -3}, {"min(n, max(k, 5))", 5}, {"k <= n == 1", 1},     {"!(n > k)", 0},
      {"n != 10", 0},      {"1 || 0 && 0", 1},       {"k == 3 || n / 0", 1}, {"0 && n / 0", 0}};
  for (const auto& [text, value] : cases) EXPECT_EQ(evaluate(text), value) << text;
}

TEST(Expression, SaysWhatIsWrong) {
  const std::map<std::string, std::string> cases = {
      {"", "at the end"},
      {"n +", "at the end"},
      {"(n", "expected `)`"},
      {"n k", "expected an operator"},
      {"n << 2", "at `< 2`"},
      {"1.5", "at `.5`"},
      {"pow(n, 2)", "min, max, cdiv and is_pow2"},
      {"m", "`m` has no integer value"},
      {"n / 0", "divides by zero"},
      {"99999999999999999999", "64-bit integer"},
      {"9223372036854775807 + 1", "overflows"},
      {"(-9223372036854775807 - 1) / -1", "overflows"},
      {std::string(100, '(') + "1" + std::string(100, ')'), "nested deeper"},
      {std::string(5000, '1'), "longer than"}};
  for (const auto& [text, complaint] : cases) {
    const auto result = evaluate(text);
    ASSERT_FALSE(result) << text;
    EXPECT_THAT(result.error(), HasSubstr(complaint));
  }
}

}  // namespace
}  // namespace hone::test
