#include "support/model_server.h"
#include "support/npy_text.h"
#include "support/support.h"
#include "task/task_folder.h"
#include "util/text.h"

namespace hone::test {
namespace {

class InitFunction : public testing::Test {
 protected:
  std::string path(const std::string& name) const { return folder_.path() / name; }

  std::string file(const std::string& name, const std::string& text) const {
    write_file(path(name), text);
    return path(name);
  }

  Ran init(const std::string& source, const std::string& flags) const {
    std::vector<std::string> words = {"init", path("task"), "--from", source};
    for (const std::string& word : split_words(flags)) words.push_back(word);
    return run_hone(words);
  }

  // Judges a kernel that was written without the user's code.
  Ran check(const std::string& kernel) const {
    return run_hone({"check", path("task"), file("mine.cpp", kernel)});
  }

  TemporaryFolder folder_;
};

TEST_F(InitFunction, TheCExampleAsksAndThenStandsAlone) {
  const std::string source = "examples/c_routine/yukawa.c";
  const std::string flags = "-I examples/c_routine/include -DSINGLE_PRECISION --target cpu ";
  const Ran asked = init(source, flags);
  EXPECT_EQ(asked.status, 2);
  EXPECT_THAT(asked.err, HasSubstr("the global `kappa`"));
  EXPECT_THAT(run_hone({"bench", path("task")}).err, HasSubstr("? What is `n`"));

  const Ran done = init(source, flags + "--size n=40 --size kappa=0.5 --range pos=0,10");
  ASSERT_EQ(done.status, 0) << done.err;
  EXPECT_THAT(done.out, HasSubstr("the start passes"));
  EXPECT_THAT(load_task(path("task")).precisions, testing::ElementsAre(ElementType::f32));
  EXPECT_THAT(init(source, flags).err, HasSubstr("is in use"));
}

TEST_F(InitFunction, TheFortranExampleIsColumnMajorAndAsksForRanges) {
  const std::string source = "examples/fortran_routine/diffusion.f90";
  const std::string flags =
      "--function conduct --target cpu --size nx=24 --size ny=16 --size dx=0.01 ";
  const Ran nan = init(source, flags);
  EXPECT_EQ(nan.status, 2);
  EXPECT_THAT(nan.err, HasSubstr("of `dtdt` is NaN"));
  const Ran done = init(source, flags + "--range temp=1,10 --range rho=0.5,2");
  ASSERT_EQ(done.status, 0) << done.err;

  const std::string kernel = R"(#include <cmath>
extern "C" void run(int nx, int ny, const real* t, const real* rho, real* out, real dx, void*) {
  for (int j = 0; j < ny; ++j) for (int i = 0; i < nx; ++i) {
    const real* here = t + (j + 1) * (nx + 2) + i + 1;
    real sum = 0;
    for (int step : {-1, 1, -nx - 2, nx + 2})
      sum += 1e-2 * std::pow((*here + here[step]) / 2, 2.5) * (here[step] - *here) / dx;
    out[j * nx + i] = sum / (rho[j * nx + i] * dx);
  }
})";
  const Ran right = check("#include <initializer_list>\n" + kernel);
  EXPECT_EQ(right.status, 0) << right.out;
}

TEST_F(InitFunction, OldFortranGetsItsCommonBlockAndItsResult) {
  const Ran done = init(file("old.f", R"(      REAL FUNCTION WSUM(N, X,
     1                   NEG)
      LOGICAL NEG
      DOUBLE PRECISION SHIFT
      COMMON /W/ SHIFT, NUSED, W(2)
      DIMENSION X(N)
      WSUM = SHIFT
      DO 10 I = 1, N
   10 WSUM = WSUM + W(2) * X(I)
      IF (NEG) WSUM = -WSUM
      END
)"),
                        "--target cpu --size n=30 --size neg=true --size shift=2");
  ASSERT_EQ(done.status, 0) << done.err;
  const Ran right = check(R"(
extern "C" void run(int n, const real* x, bool neg, real* result, real shift, const real* w, void*) {
  double sum = shift;
  for (int i = 0; i < n; ++i) sum += double(w[1]) * x[i];
  *result = neg ? -sum : sum;
})");
  EXPECT_EQ(right.status, 0) << right.out;
}

TEST_F(InitFunction, TheCudaExampleBuildsAsStartAndAsReference) {
  const Ran done =
      init("examples/cuda_launcher/structure_factor.cu", "--size natoms=64 --size nq=64 --on-cpu");
  ASSERT_EQ(done.status, 0) << done.err;
  EXPECT_THAT(done.out, HasSubstr("weaker check"));
  EXPECT_THAT(done.out, HasSubstr("built but not run"));
  const Task task = load_task(path("task"));
  EXPECT_TRUE(task.reference_has_f64);
  EXPECT_THAT(*task.kernel_file("kernel"), Not(HasSubstr("Synchronize")));
}

TEST_F(InitFunction, CppWithVectorsThatCannotBeWidenedKeepsItsPrecision) {
  const Ran done = init(file("a.cpp", R"(#include <vector>
namespace lab {
float twice(float x) { return 2 * x; }
double twice(double x) { return 2 * x; }
template <typename T> void run(const std::vector<T>& x, std::vector<T>& y, T& last) {
  for (std::size_t i = 0; i < x.size(); ++i) last = y[i] = twice(x[i]);
}
})"),
                        "--function run<float> --size x_size=50 --target cpu");
  ASSERT_EQ(done.status, 0) << done.err;
  EXPECT_THAT(done.out, HasSubstr("keeps its own precision"));
  EXPECT_THAT(done.out, HasSubstr("the start passes"));
}

constexpr const char* kGather = R"(
void gather(int n, const int* index, const float* x, float* y) {
  for (int i = 0; i < n; i++) y[i] = x[index[i]];
})";

TEST_F(InitFunction, AShapeThatIsTooSmallGoesBackToTheModel) {
  const std::string hints = "--size n=64\n--size m=32\n--shape x=m\n--range index=0,";
  const ModelServer server({streamed("```\n" + hints + "m\n```"), streamed(hints + "m-1")});
  const Ran done =
      init(file("a.c", kGather), "--size n=48 --model openai:m --base-url " + server.base_url());
  ASSERT_EQ(done.status, 0) << done.err;
  ASSERT_EQ(server.requests().size(), 2);
  EXPECT_THAT(server.requests()[1].prompt(), HasSubstr("does not keep to the task's shapes"));
  EXPECT_THAT(done.out, HasSubstr("model-written"));
  EXPECT_EQ(load_task(path("task")).timed[0].integers.at("n"), 48);
}

TEST_F(InitFunction, RealDataStandsInForARangeAndIsCopied) {
  const std::string data = file("x.npy", npy_text("<f4", "4,", std::vector<float>{1, 4, 9, 16}));
  const std::string source = file("a.c", R"(#include <math.h>
void root(int n, const float* x, float* y) { for (int i = 0; i < n; i++) y[i] = sqrtf(x[i]); })");
  const Ran done = init(source, "--size n=4 --data x=" + data);
  ASSERT_EQ(done.status, 0) << done.err;
  fs::remove(data);
  EXPECT_EQ(run_hone({"init", path("task")}).status, 0);
  EXPECT_EQ(load_task(path("task")).timed[0].files.at("x"), path("task/data/x.npy"));
}

TEST_F(InitFunction, NamesAMissingFileHeaderOrFunction) {
  EXPECT_THAT(init(path("none.c"), "").err, HasSubstr("none.c"));
  const std::string routine = "float half(float);\nvoid f(float* x) { *x = half(*x); }\n";
  EXPECT_THAT(init(file("a.c", "#include \"gone.h\"\n" + routine), "").err, HasSubstr("with -I"));
  EXPECT_THAT(init(file("a.c", routine), "").err, HasSubstr("--with FILE"));
  const Ran done =
      init(path("a.c"), "--with " + file("b.c", "float half(float x) { return x / 2; }"));
  EXPECT_EQ(done.status, 0) << done.err;
}

}  // namespace
}  // namespace hone::test
