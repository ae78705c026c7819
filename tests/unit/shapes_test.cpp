#include "judge/shapes.h"

#include "judge/inputs.h"
#include "support/support.h"
#include "task/case.h"
#include "task/task_folder.h"

namespace hone::test {
namespace {

TEST(SecretCases, CoverCornersRaggedAndAlignedSizesWhateverTheSeed) {
  const Task task = load_task("tasks/science/transpose");
  for (uint64_t seed = 0; seed < 50; ++seed) {
    const auto cases = secret_cases(task, seed);
    const auto some = [&](const char* condition) {
      return std::any_of(cases.begin(), cases.end(), [&](const Case& at) {
        return Expression::parse(condition)->evaluate(at.integers) == 1;
      });
    };
    for (const char* condition :
         {"rows == 1 && cols == 1", "rows == 16384", "cols == 16384", "rows == 8192",
          "rows % 2 == 1 && cols % 2 == 1 && min(rows, cols) > 1 && rows != cols",
          "rows % 128 == 0 && cols % 128 == 0 && rows != cols"}) {
      EXPECT_TRUE(some(condition)) << condition << " with seed " << seed;
    }
  }
}

TEST(SecretCases, StayInTheDomainAndDifferBySeed) {
  Task task = load_task("tasks/science/matmul");
  task.integer_domain["m"].low = 100;
  task.requirements = {Expression::parse("k <= n && n % 4 == 0").value()};
  const auto cases = secret_cases(task, 1);
  EXPECT_GE(cases.size(), 15);
  for (const Case& at : cases) EXPECT_EQ(problem_with(task, at), std::nullopt);
  EXPECT_EQ(cases.back().integers, secret_cases(task, 1).back().integers);
  EXPECT_NE(cases.back().integers, secret_cases(task, 2).back().integers);
}

TEST(SecretCases, MeetRequirementsThatChanceWouldNot) {
  Task task = load_task("tasks/science/matmul");
  for (const char* requirement : {"is_pow2(m) && is_pow2(n)", "m == n && n == k", "k == 2 * m + 1",
                                  "n % 256 == 0 && m % k == 0"}) {
    task.requirements = {Expression::parse(requirement).value()};
    std::set<Integers> shapes;
    for (const Case& at : secret_cases(task, test_seed())) {
      EXPECT_EQ(problem_with(task, at), std::nullopt);
      shapes.insert(at.integers);
    }
    EXPECT_GE(shapes.size(), 8) << requirement;
  }
}

TEST(NearTimedCases, AreLargeRaggedAndOfOtherKinds) {
  const Task task = load_task("tasks/science/transpose");
  std::set<std::string> kinds_at_timed_shape;
  bool ragged = false;
  for (const Case& at : near_timed_cases(task, secret_cases(task, 1), 1)) {
    EXPECT_EQ(problem_with(task, at), std::nullopt);
    if (at.integers == task.timed[0].integers) kinds_at_timed_shape.insert(at.input_kind);
    ragged |= at.integers.at("rows") % 8 != 0 && total_elements(task, at) > 100'000'000;
  }
  EXPECT_TRUE(ragged);
  EXPECT_GE(kinds_at_timed_shape.size(), 3);
}

TEST(Inputs, EveryKindKeepsToTheRanges) {
  Task task = load_task("tasks/science/matmul");
  task.arguments[0].float_range = Interval<double>{2, 3};
  task.arguments[1].type = ElementType::i32;
  task.arguments[1].integer_range =
      Interval<Expression>{Expression::parse("-2").value(), Expression::parse("n - 1").value()};
  for (const std::string& kind : kInputKindNames.all()) {
    const Tensors inputs = draw_inputs(task, {{{"m", 7}, {"n", 7}, {"k", 300}}, {}, kind},
                                       ElementType::f32, ElementType::f32, 1);
    std::vector<double> values(2100);
    for (const auto& [index, low, high] : {std::tuple(0, 2, 3), std::tuple(1, -2, 6)}) {
      const Array& array = inputs.layout.arrays[index];
      load_values(array.type, inputs.data() + array.offset, values.size(), values.data());
      const auto [least, most] = std::minmax_element(values.begin(), values.end());
      EXPECT_GE(*least, low) << kind;
      EXPECT_LE(*most, high) << kind;
      EXPECT_LT(*least, *most) << kind;
    }
  }
}

}  // namespace
}  // namespace hone::test
