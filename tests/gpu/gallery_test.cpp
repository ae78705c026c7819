#include "support/gallery.h"

#include "gpu/gpu_test.h"

namespace hone::test {
namespace {

class CudaGallery : public GpuTest, public testing::WithParamInterface<const char*> {};

TEST_P(CudaGallery, GetsItsVerdicts) {
  expect_gallery_verdicts(fs::path("tests/gallery/cuda") / GetParam());
}

INSTANTIATE_TEST_SUITE_P(, CudaGallery,
                         testing::Values("argmax", "matmul", "moments", "quantise", "softmax",
                                         "transpose"),
                         task_name);

}  // namespace
}  // namespace hone::test
