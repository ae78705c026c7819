#include "compile/fortran.h"
#include "judge/same_code.h"
#include "support/support.h"
#include "task/task_format.h"
#include "util/text.h"

namespace hone::test {
namespace {

const std::string kToml = R"(
name = "scale"
description = "y is a tenth of x, times alpha."
target = "cpu"
args = [
  { name = "x", role = "in", type = "real", shape = ["n"] },
  { name = "y", role = "out", type = "real", shape = ["n"] },
  { name = "n", type = "i64" },
  { name = "alpha", type = "real" },
]
domain = { n = [1, 64] }
timed = [{ n = 64, alpha = 2.0 }]
)";
const std::string kFortranKey = "reference = \"reference.f90\"\n";
const std::string kOwnKeys = "reference_precision = \"own\"\ntolerance = 1e-5\n";

// The routine mixes both widths, and needs libgfortran to stop.
const std::string kFortran = R"(
subroutine scale(x, y, n, alpha)
  integer :: n
  real :: x(n), y(n), alpha
  double precision :: tenth
  if (n < 0) stop 'negative size'
  tenth = 0.1
  y = alpha * x * tenth
end subroutine

subroutine reference(x, y, n, alpha) bind(c)
  integer(8), value :: n
  real(HONE_KIND), value :: alpha
  real(HONE_KIND) :: x(n), y(n)
  call scale(x, y, int(n), alpha)
end subroutine
)";

const std::string kCpp = R"(
extern "C" void reference(const real* x, real* y, int64_t n, real alpha) {
  static_assert(sizeof(real) == 4);
  for (int64_t i = 0; i < n; ++i) y[i] = alpha * x[i] * 0.1f;
})";

Task fortran_task(const std::string& source, const std::string& keys = "") {
  return make_task({{"task.toml", kToml + kFortranKey + keys}, {"reference.f90", source}});
}

// The first input, and the reference's answer to it.
std::pair<double, double> first_answer(const Task& task, ElementType real) {
  Machine machine(Target::cpu);
  TaskCode code(task, machine);
  const Tensors x = code.make_inputs(task.timed[0], real, 1);
  const Tensors y = code.run_reference(task.timed[0], real, x);
  return {value_at(x.layout.arrays[0], x.data(), 0), value_at(y.layout.arrays[0], y.data(), 0)};
}

class FortranReference : public testing::Test {
  void SetUp() override {
    if (!find_gfortran()) GTEST_SKIP() << "needs gfortran";
  }
};

TEST_F(FortranReference, HasAllItsRealsAndConstantsAtEachWidth) {
  const Task task = fortran_task(kFortran);
  const auto [wide_x, wide_y] = first_answer(task, ElementType::f64);
  EXPECT_EQ(wide_y, 2 * wide_x * 0.1);
  const auto [x, y] = first_answer(task, ElementType::f32);
  EXPECT_EQ(y, 2 * static_cast<float>(x) * 0.1F);
  EXPECT_FALSE(starting_kernel(task));
}

TEST_F(FortranReference, IsToldHowItsSignatureDiffers) {
  const auto error_with = [](std::string_view from, std::string_view to) {
    const Task task = fortran_task(replace_all(kFortran, from, to));
    return error_of([&] { fortran_caller_recipe(task, ElementType::f64); });
  };
  EXPECT_THAT(error_with("integer(8), value", "integer(8)"), HasSubstr("as integer(8), value"));
  EXPECT_THAT(error_with("integer(8), value", "integer, value"), HasSubstr("argument 3"));
  EXPECT_THAT(error_with(" bind(c)", ""), HasSubstr("reference(x, y, n, alpha) bind(c)"));
  EXPECT_THAT(error_with("tenth = 0.1", "tenth = = 1"), HasSubstr("reference.f90:7"));
}

TEST(ReferenceKeys, RefuseWhatCannotWork) {
  const auto error_in = [](const std::string& toml) {
    return error_of([&] { parse_task_toml(toml, "task.toml"); });
  };
  EXPECT_THAT(error_in(kToml + "reference_precision = \"own\""), HasSubstr("tolerance of `y`"));
  EXPECT_THAT(error_in(kToml + kOwnKeys + R"(precisions = ["f32", "f64"])"), HasSubstr("keep one"));
  EXPECT_THAT(error_in(replace_all(kToml, R"("real" })", R"("f64" })") + kFortranKey),
              HasSubstr("`alpha` is f64"));
  EXPECT_THAT(error_in(kToml + kFortranKey + kOwnKeys + R"(precisions = ["f16"])"),
              HasSubstr("no 16-bit real"));
}

TEST(OwnPrecision, HoldsKernelsToTheStatedToleranceAndSaysThatItIsWeaker) {
  Bench bench(make_task({{"task.toml", kToml + kOwnKeys}, {"reference.cpp", kCpp}}));
  EXPECT_TRUE(passes(bench.start()));
  EXPECT_TRUE(
      is_rejected(bench.verdict(replace_all(*starting_kernel(bench.task()), "0.1f", "0.10001f")),
                  Status::wrong, "y"));
  const std::string unchecked = join(coverage_of(bench.judge()).not_checked, "; ");
  EXPECT_THAT(unchecked, HasSubstr("runs only in f32"));
  EXPECT_THAT(unchecked, HasSubstr("same code as the reference"));
}

TEST(SameCode, IsSeenThroughTypesAndTheSignature) {
  const auto is_same = [](const std::string& kernel) {
    return start_is_the_reference(
        make_task({{"task.toml", kToml}, {"reference.cpp", kCpp}, {"kernel.cpp", kernel}}));
  };
  const std::string head =
      R"(extern "C" void run(const float* x, float* y, int64_t n, float alpha, void*) {)";
  EXPECT_TRUE(is_same(head + kCpp.substr(kCpp.find('{') + 1)));
  EXPECT_FALSE(is_same(head + "while (n--) *y++ = *x++ * (alpha / 10); }"));
}

}  // namespace
}  // namespace hone::test
