#include "support/gallery.h"

namespace hone::test {
namespace {

using CpuGallery = testing::TestWithParam<const char*>;

TEST_P(CpuGallery, GetsItsVerdicts) {
  expect_gallery_verdicts(fs::path("tests/gallery/cpu") / GetParam());
}

INSTANTIATE_TEST_SUITE_P(, CpuGallery,
                         testing::Values("matmul", "quantise", "softmax", "top_k", "transpose",
                                         "variance"),
                         task_name);

}  // namespace
}  // namespace hone::test
