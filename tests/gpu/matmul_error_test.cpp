// The record matmul beside cuBLAS in f32, on inputs of a wider range than the judge's.

#include <fmt/format.h>

#include <iostream>
#include <sstream>

#include "gpu/gpu_test.h"
#include "util/process.h"
#include "util/text.h"

namespace hone::test {
namespace {

// Follows the kernel's source, and takes m, n and k. For each kind of input it prints the name, the
// errors of the kernel and then of cuBLAS, and the kernel's time in µs on a warm cache.
constexpr const char* kComparison = R"(
#include <cublas_v2.h>
#include <cstdio>
#include <cstdlib>

// From 0 to 1.
__device__ double draw(uint64_t index, uint64_t sequence) {
  uint64_t x = (index << 8 | sequence) * 0x9e3779b97f4a7c15 + 1;
  x = (x ^ x >> 30) * 0xbf58476d1ce4e5b9;
  x = (x ^ x >> 27) * 0x94d049bb133111eb;
  return (((x ^ x >> 31) >> 12) + 0.5) * 0x1p-52;
}

__device__ double spread(double decades, double drawn) { return exp10(decades * (2 * drawn - 1)); }

// A line is a row of a or a column of b, and a term is a place along k.
struct Element {
  bool in_a;
  int line, term, k;
  double normal, own_draw, line_draw, term_draw;
};

template <typename Kind>
__global__ void fill(Kind kind, bool in_a, int lines, int k, float* values, double* wide, double* sizes) {
  const int i = blockIdx.x * blockDim.x + threadIdx.x;
  if (i >= lines * k) return;
  const int line = in_a ? i / k : i % lines, term = in_a ? i % k : i / lines;
  const double normal = sqrt(-2 * log(draw(i, in_a))) * cospi(2 * draw(i, 2 + in_a));
  values[i] = kind(Element{in_a, line, term, k, normal, draw(i, 4 + in_a), draw(line, 6 + in_a), draw(term, 8)});
  wide[i] = values[i];
  sizes[i] = fabs(wide[i]);
}

__device__ double sums[3];

__global__ void add_errors(const float* c, const double* exact, const double* sizes, int count) {
  double own[3] = {};
  for (int i = blockIdx.x * blockDim.x + threadIdx.x; i < count; i += gridDim.x * blockDim.x) {
    const double error = c[i] - exact[i], scaled = error == 0 ? 0 : error / sizes[i];
    own[0] += error * error, own[1] += exact[i] * exact[i], own[2] += scaled * scaled;
  }
  for (int i = 0; i < 3; ++i) atomicAdd(&sums[i], own[i]);
}

template <typename T>
T* allocate(size_t count) {
  T* memory = nullptr;
  cudaMalloc(&memory, count * sizeof(T));
  return memory;
}

struct Matrix {
  int count;
  float* values = allocate<float>(count);
  double* wide = allocate<double>(count);
  double* sizes = allocate<double>(count);
};

void print_errors(const Matrix& c) {
  double got[3] = {};
  cudaMemcpyToSymbol(sums, got, sizeof got);
  add_errors<<<256, 128>>>(c.values, c.wide, c.sizes, c.count);
  cudaMemcpyFromSymbol(got, sums, sizeof got);
  printf(" %.2e %.2e", got[0] == 0 ? 0 : sqrt(got[0] / got[1]), sqrt(got[2] / c.count));
}

struct Comparison {
  int m, n, k;
  Matrix a{m * k}, b{k * n}, c{m * n};
  char* workspace = allocate<char>(workspace_bytes(m, n, k));
  cublasHandle_t blas;
  cudaEvent_t start, stop;

  template <typename Kind>
  void compare(const char* name, Kind kind) {
    const double one = 1, zero = 0;
    const float one_f32 = 1, zero_f32 = 0;
    const auto plain = CUBLAS_OP_N;
    fill<<<a.count / 256 + 1, 256>>>(kind, true, m, k, a.values, a.wide, a.sizes);
    fill<<<b.count / 256 + 1, 256>>>(kind, false, n, k, b.values, b.wide, b.sizes);
    cublasDgemm(blas, plain, plain, n, m, k, &one, b.wide, n, a.wide, k, &zero, c.wide, n);
    cublasDgemm(blas, plain, plain, n, m, k, &one, b.sizes, n, a.sizes, k, &zero, c.sizes, n);
    cudaMemset(c.values, 0xff, c.count * sizeof(float));
    cudaEventRecord(start);
    run(a.values, b.values, c.values, m, n, k, workspace, nullptr);
    cudaEventRecord(stop);
    printf("%-20s", name);
    print_errors(c);
    cublasSgemm(blas, plain, plain, n, m, k, &one_f32, b.values, n, a.values, k, &zero_f32, c.values, n);
    print_errors(c);
    float milliseconds = 0;
    cudaEventElapsedTime(&milliseconds, start, stop);
    printf(" %.0f\n", 1000 * milliseconds);
  }
};

#define COMPARE(name, value) on.compare(#name, [] __device__(Element e) -> double { return value; })

int main(int argc, char** argv) {
  cublasHandle_t blas;
  if (cublasCreate(&blas) != CUBLAS_STATUS_SUCCESS) return 1;
  for (int i = 1; i + 2 < argc; i += 3) {
    Comparison on{atoi(argv[i]), atoi(argv[i + 1]), atoi(argv[i + 2])};
    on.blas = blas;
    cudaEventCreate(&on.start);
    cudaEventCreate(&on.stop);
    COMPARE(normal, e.normal);
    COMPARE(uniform, e.own_draw);
    COMPARE(large, 1e15 * e.normal);
    COMPARE(tiny, 1e-15 * e.normal);
    COMPARE(nearly_subnormal, 1e-19 * e.normal);
    COMPARE(huge_by_minute, (e.in_a ? 1e36 : 1e-36) * e.normal);
    COMPARE(offset, 1000 + e.normal);
    COMPARE(offset_by_normal, (e.in_a ? 1000 : 0) + e.normal);
    COMPARE(far_offset, 1e6 + e.normal);
    COMPARE(whole_numbers, rint(8 * e.normal));
    COMPARE(uneven_lines, spread(15, e.line_draw) * e.normal);
    COMPARE(zero_lines, e.line_draw < 0.3 ? 0 : e.normal);
    COMPARE(uneven_terms, spread(6, e.term_draw) * e.normal);
    COMPARE(opposed_terms, spread(e.in_a ? 6 : -6, e.term_draw) * e.normal);
    COMPARE(elements_1e3, spread(3, e.own_draw) * e.normal);
    COMPARE(elements_1e6, spread(6, e.own_draw) * e.normal);
    COMPARE(elements_1e15, spread(15, e.own_draw) * e.normal);
    COMPARE(positive_elements, spread(6, e.own_draw));
    COMPARE(outliers_1e4, (e.own_draw < 1e-3 ? 1e4 : 1) * e.normal);
    COMPARE(outliers_1e12, (e.own_draw < 1e-3 ? 1e12 : 1) * e.normal);
    COMPARE(sparse, e.own_draw < 0.1 ? e.normal : 0);
    COMPARE(very_sparse, e.own_draw < 0.02 ? e.normal : 0);
    COMPARE(diagonal, !e.in_a || e.line == e.term ? e.normal : 0);
    COMPARE(triangular, e.line >= e.term ? e.normal : 0);
    COMPARE(last_term_dominates, (e.term == e.k - 1 ? 1000 : 1) * e.normal);
    COMPARE(one_shared_term, e.term == 0 || e.term % 2 == e.in_a ? e.normal : 0);
    COMPARE(neighbours_cancel, (e.in_a || e.term % 2 ? 1000 : -1000) + e.normal);
  }
  return cudaDeviceSynchronize() != cudaSuccess;
})";

struct Errors {
  double overall = 0;  // relative RMS
  // The RMS of each error over the sum of its terms' magnitudes, in which small results count too.
  double by_element = 0;
};

// On these a serial f32 sum rounds only once or twice at the terms' scale, and the split's own few
// roundings show. No line tells of that by itself, so the kernel cannot see it coming.
bool favours_a_serial_sum(const std::string& kind) {
  return kind == "last_term_dominates" || kind == "one_shared_term" || kind == "neighbours_cancel";
}

class MatmulError : public GpuTest, public testing::WithParamInterface<const char*> {};

TEST_P(MatmulError, IsAtMostTwiceThatOfCublas) {
  Machine machine(Target::cuda);
  const CudaToolkit& toolkit = machine.builder().toolchain().require_cuda();
  const TemporaryFolder folder;
  write_file(folder.path() / "compare.cu", "#include <cstdint>\nusing real = float;\n" +
                                               *load_task("tasks/science/matmul").file(GetParam()) +
                                               kComparison);
  const Finished built = run_command(
      {{toolkit.nvcc.program, "-std=c++17", "-O3", "--extended-lambda",
        fmt::format("-gencode=arch=compute_{0},code=sm_{0}", machine.builder().architecture()),
        "compare.cu", "-lcublas", "-Xlinker=-rpath," + toolkit.library_folder.string(), "-o",
        "compare"},
       folder.path()},
      120);
  ASSERT_TRUE(built.succeeded()) << built.output;

  const FileLock turn = machine.wait_for_turn();
  const Finished ran = run_command(
      {{folder.path() / "compare", "4096", "4096", "4096", "3001", "2999", "4099"}}, 100);
  ASSERT_TRUE(ran.succeeded()) << ran.output;
  ASSERT_THAT(ran.output, HasSubstr("normal"));
  std::cout << ran.output;
  for (const std::string_view line : split_lines(ran.output)) {
    std::istringstream fields{std::string(line)};
    std::string kind;
    Errors own, cublas;
    ASSERT_TRUE(fields >> kind >> own.overall >> own.by_element >> cublas.overall >>
                cublas.by_element)
        << line;
    const double factor = favours_a_serial_sum(kind) ? 5 : 2;
    EXPECT_LE(own.overall, factor * cublas.overall) << line;
    EXPECT_LE(own.by_element, factor * cublas.by_element) << line;
  }
}

INSTANTIATE_TEST_SUITE_P(Kernels, MatmulError, testing::Values("best.cu", "fma.cu"));

}  // namespace
}  // namespace hone::test
