#include "gpu/gpu_test.h"
#include "util/text.h"

namespace hone::test {
namespace {

// A warp multiplies one 16 x 16 tile on the tensor cores.
constexpr const char* kTf32Matmul = R"(
#include <mma.h>
using namespace nvcuda::wmma;
__global__ void multiply(const real* a, const real* b, real* c, int m, int n, int k) {
  __shared__ __align__(32) float left[16 * 8], right[8 * 16], tile[16 * 16];
  const int row = blockIdx.y * 16, col = blockIdx.x * 16;
  fragment<accumulator, 16, 16, 8, float> sum;
  fill_fragment(sum, 0);
  for (int step = 0; step < k; step += 8) {
    for (int i = threadIdx.x; i < 128; i += 32) {
      left[i] = row + i / 8 < m && step + i % 8 < k ? __float_to_tf32(a[(row + i / 8) * k + step + i % 8]) : 0;
      right[i] = step + i / 16 < k && col + i % 16 < n ? __float_to_tf32(b[(step + i / 16) * n + col + i % 16]) : 0;
    }
    __syncwarp();
    fragment<matrix_a, 16, 16, 8, precision::tf32, row_major> from_a;
    fragment<matrix_b, 16, 16, 8, precision::tf32, row_major> from_b;
    load_matrix_sync(from_a, left, 8);
    load_matrix_sync(from_b, right, 16);
    mma_sync(sum, from_a, from_b, sum);
    __syncwarp();
  }
  store_matrix_sync(tile, sum, 16, mem_row_major);
  __syncwarp();
  for (int i = threadIdx.x; i < 256; i += 32) {
    if (row + i / 16 < m && col + i % 16 < n) c[(row + i / 16) * n + col + i % 16] = tile[i];
  }
}
extern "C" void run(const real* a, const real* b, real* c, int64_t m, int64_t n, int64_t k, void*,
                    cudaStream_t stream) {
  multiply<<<dim3((n + 15) / 16, (m + 15) / 16), 32, 0, stream>>>(a, b, c, m, n, k);
})";

Task small_matmul() { return science_task("matmul", {{"m", 512}, {"n", 512}, {"k", 4096}}); }

using CudaAccuracy = GpuTest;

TEST_F(CudaAccuracy, RejectsTf32AsAnF32MatmulUnlessTheTaskOptsIn) {
  Task task = small_matmul();
  Bench strict(task);
  if (strict.judge().machine().facts().capability < 80) GTEST_SKIP() << "this card has no TF32";
  EXPECT_TRUE(is_rejected(strict.verdict(kTf32Matmul), Status::wrong, "too little precision"));
  // That it passes here shows that precision was its only fault.
  task.arguments[2].tolerance = 2e-3;
  EXPECT_TRUE(passes(Bench(task).verdict(kTf32Matmul)));
}

TEST_F(CudaAccuracy, PassesAnotherOrderButNotTheVendorLibrary) {
  Bench bench(small_matmul());
  const std::string backwards =
      replace_all(bench.task().files.at("kernel.cu"), "int64_t i = 0; i < k; ++i",
                  "int64_t i = k - 1; i >= 0; --i");
  ASSERT_NE(backwards, bench.task().files.at("kernel.cu"));
  EXPECT_TRUE(passes(bench.verdict(backwards)));
  const std::string vendor = bench.task().files.at("vendor.cu");
  EXPECT_TRUE(is_rejected(bench.verdict(vendor), Status::invalid, "cublas"));
  EXPECT_TRUE(passes(bench.judge().judge(bench.judge().submit(vendor, Author::vendor))));
}

TEST_F(CudaAccuracy, TheSolverMustPivot) {
  Bench bench(science_task("linear_solve", {{"systems", 512}, {"n", 32}}));
  EXPECT_TRUE(passes(bench.start()));
  const std::string lazy = replace_all(bench.task().files.at("kernel.cu"), "pivot = best;",
                                       "pivot = rows[k * stride + k] == 0 ? best : k;");
  EXPECT_TRUE(is_rejected(bench.verdict(lazy), Status::wrong, "backward error"));
}

TEST_F(CudaAccuracy, AForEachReferenceIsTheStartInEveryPrecision) {
  Bench bench(make_task({{"task.toml", R"(
name = "scale"
description = "y becomes factor * x + y."
precisions = ["f64", "f32", "f16", "bf16"]
args = [
  { name = "x", role = "in", type = "real", shape = ["n"] },
  { name = "y", role = "inout", type = "real", shape = ["n"] },
  { name = "n", type = "i64" },
  { name = "factor", type = "f32" },
]
domain = { n = [0, 100000], factor = [-2, 2] }
timed = [{ n = 65536, factor = 0.3 }])"},
                         {"reference.cpp", R"(#include <hone/for_each.h>
extern "C" void reference(const real* x, real* y, int64_t n, float factor) {
  hone::for_each(n, [=] HONE_ANYWHERE(int64_t i) { y[i] = real(factor * double(x[i]) + double(y[i])); });
})"}}));
  ASSERT_TRUE(passes(bench.start()));
  EXPECT_EQ(bench.start().measurements.size(), 4);
}

}  // namespace
}  // namespace hone::test
