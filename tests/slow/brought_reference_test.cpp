#include "compile/fortran.h"
#include "support/support.h"
#include "util/text.h"

namespace hone::test {
namespace {

const std::string kToml = R"(
name = "transpose"
description = "b is the transpose of a."
target = "cpu"
reference = "reference.f90"
args = [
  { name = "a", role = "in", type = "real", shape = ["rows", "cols"] },
  { name = "b", role = "out", type = "real", shape = ["cols", "rows"] },
  { name = "rows", type = "i64" },
  { name = "cols", type = "i64" },
]
domain = { rows = [1, 40], cols = [1, 40] }
timed = [{ rows = 32, cols = 24 }]
)";

const std::string kFortran = R"(
subroutine reference(a, b, rows, cols) bind(c)
  integer(8), value :: rows, cols
  real(HONE_KIND), intent(in) :: a(cols, rows)
  real(HONE_KIND), intent(out) :: b(rows, cols)
  if (rows < 0) print *, 'this needs libgfortran'
  b = transpose(a)
end subroutine
)";

const std::string kKernel = R"(
extern "C" void run(const real* a, real* b, int64_t rows, int64_t cols, void*) {
  for (int64_t i = 0; i < rows * cols; ++i) b[i % cols * rows + i / cols] = a[i];
})";

TEST(BroughtReference, ServesAMachineWithoutGfortranUntilItsSourceChanges) {
  if (!find_gfortran()) GTEST_SKIP() << "needs gfortran";
  const TemporaryFolder folder;
  const fs::path task = folder.path() / "task";
  write_task(task, {{"task.toml", kToml}, {"reference.f90", kFortran}, {"kernel.cpp", kKernel}});
  const fs::path shadow = folder.path() / "bin/gfortran";
  write_file(shadow, "#!/bin/sh\nexit 127\n");
  fs::permissions(shadow, fs::perms::owner_all);
  const fs::path brought = folder.path() / "brought";
  const auto check_on_node = [&] {
    return run_hone({"check", task, task / "kernel.cpp"},
                    {"PATH=" + shadow.parent_path().string() + ":" + environment_value("PATH"),
                     "HONE_REFERENCES=" + brought.string()});
  };
  const Ran without = check_on_node();
  EXPECT_EQ(without.status, 3);
  EXPECT_THAT(without.err, HasSubstr("HONE_REFERENCES=compiled hone init TASK"));

  const Ran tried = run_hone({"init", task}, {"HONE_REFERENCES=" + (task / "compiled").string()});
  ASSERT_EQ(tried.status, 0) << tried.err;
  fs::rename(task / "compiled", brought);
  const Ran with = check_on_node();
  EXPECT_EQ(with.status, 0) << with.out << with.err;
  const fs::path build = fs::directory_iterator(brought)->path();
  EXPECT_THAT(run_command({{"ldd", build / "f64.so"}}, 60).output,
              HasSubstr(build / "libgfortran.so.5"));

  write_file(task / "reference.f90", replace_all(kFortran, "transpose(a)", "-transpose(a)"));
  EXPECT_EQ(check_on_node().status, 3);
}

}  // namespace
}  // namespace hone::test
