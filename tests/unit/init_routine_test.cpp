#include <fmt/format.h>

#include "init/draft_folder.h"
#include "init/from_function.h"
#include "init/from_words.h"
#include "init/task_text.h"
#include "init/widen.h"
#include "support/support.h"
#include "task/task_format.h"
#include "util/text.h"

namespace hone::test {
namespace {

using testing::ElementsAre;

Routine routine_in(const std::string& name, const std::string& source, Whereabouts where = {}) {
  const TemporaryFolder folder;
  where.file = folder.path() / name;
  write_file(where.file, source);
  return read_routine(where);
}

// "x in f32[n]; n i32"
std::string signature_of(const Routine& routine) {
  std::vector<std::string> parts;
  for (const Parameter& one : arguments_of(routine)) {
    parts.push_back(one.is_array() ? fmt::format("{} {} {}[{}]", one.name, kRoleNames[one.role],
                                                 kTypeNames[one.type], join(one.shape, ","))
                                   : fmt::format("{} {}", one.name, kTypeNames[one.type]));
  }
  return join(parts, "; ");
}

std::string signature_in(const std::string& name, const std::string& source,
                         Whereabouts where = {}) {
  return signature_of(routine_in(name, source, std::move(where)));
}

TEST(InitC, ReadsShapesAndRolesFromLoops) {
  EXPECT_EQ(signature_in("a.c", R"(
#define AT(i, j, width) ((i) * (width) + (j))
void mm(int m, int n, int k, float *a, float *b, float *c) {
  for (int i = 0; i < m; ++i)
    for (int j = 0; j <= n - 1; ++j) {
      const float* row = a + (size_t)i * k;
      c[AT(i, j, n)] = 0;
      for (int p = 0; p < k; ++p) c[AT(i, j, n)] += row[p] * b[AT(p, j, n)];
    }
})"),
            "m i32; n i32; k i32; a in f32[m,k]; b in f32[k,n]; c out f32[m,n]");
}

TEST(InitC, AnArrayThatIsPartlyWrittenIsInout) {
  EXPECT_EQ(signature_in("a.c", R"(
void relax(size_t nx, size_t ny, size_t nz, const double *u, double *v) {
  size_t i, j, k, at;
  for (k = 1; k < nz - 1; k++) for (j = 1; j < ny - 1; j++) for (i = 1; i < nx - 1; i++) {
    at = (k * ny + j) * nx + i;
    v[at] = u[at - 1] + u[at + 1] + u[at + nx] + u[at + nx * ny];
  }
})"),
            "nx u64; ny u64; nz u64; u in f64[nz,ny,nx]; v inout f64[nz,ny,nx]");
}

TEST(InitC, AsksWhatTheCodeDoesNotShow) {
  const Routine routine = routine_in("a.c", R"(
void spmv(int n, const int *start, const int *column, const double *x, double *y) {
  for (int r = 0; r < n; r++) {
    double sum = 0;
    for (int k = start[r]; k < start[r + 1]; k++) sum += x[column[k]];
    y[r] = sum;
  }
})");
  EXPECT_EQ(signature_of(routine),
            "n i32; start in i32[n + 1]; column in i32[?]; x in f64[?]; y out f64[n]");
  const std::string toml = task_toml(routine, {}, "spmv", Target::cuda);
  EXPECT_THAT(toml, HasSubstr("? What shape has `x`? --shape x=SIZE"));
  EXPECT_THAT(toml, HasSubstr("--range column=LOWEST,HIGHEST"));
  EXPECT_THAT(error_of([&] { parse_task_toml(toml, "task.toml"); }), HasSubstr("? What is `n`"));
}

TEST(InitC, FollowsDefinitionsTypedefsAndDeclaredExtents) {
  const std::string source = R"(
#ifdef WIDE
typedef double number;
#else
typedef float number;
#endif
enum { DIM = 3 };
typedef number point[DIM];
number norm(long n, const point *p, int m, number w[n][m], number *first) { *first = p[0][0];
  number sum = 0;
  for (long i = 0; i < n; i++) sum += p[i][1] * w[i][0];
  return sum;
})";
  EXPECT_EQ(signature_in("a.c", source),
            "n i64; p in f32[n,3]; m i32; w in f32[n,m]; first out f32[1]; result out f32[1]");
  const Routine wide = routine_in("a.c", source, {.file = "", .definitions = {"WIDE"}});
  EXPECT_EQ(real_type_of(wide), ElementType::f64);
  EXPECT_THAT(wide.source, HasSubstr("#define WIDE 1\n"));
}

TEST(InitC, GlobalsThatSomethingSetsBecomeArguments) {
  const Routine routine = routine_in("a.c", R"(
int n; double dt = 0.5, gain = 2, unused; double *u; static double weights[4]; long steps;
void step(void) { for (int i = 0; i < n; i++) u[i] += gain * dt * weights[i % 4]; steps++; }
int main(void) { dt = 0.1; unused = 1; step(); })");
  EXPECT_EQ(signature_of(routine),
            "dt f64; n i32; steps inout i64[1]; u inout f64[n]; weights in f64[4]");
  EXPECT_THAT(routine.notes, ElementsAre("the global `gain` keeps its initial value"));
  EXPECT_THAT(routine.source, Not(HasSubstr("main")));
}

TEST(InitC, NamesWhatItCannotTake) {
  const auto error_in = [](const std::string& source, const std::string& function = "") {
    return error_of([&] { routine_in("a.cpp", source, {"", function}); });
  };
  EXPECT_THAT(error_in("struct Grid {}; void f(Grid* g) {}"), HasSubstr("`g`, of type Grid*"));
  EXPECT_THAT(error_in("void f(float** rows) {}"), HasSubstr("of type float**"));
  EXPECT_THAT(error_in("void f() {} void g() {}"), HasSubstr("--function with one of: f, g"));
  EXPECT_THAT(error_in("void smooth() {}", "smoth"), HasSubstr("did you mean `smooth`?"));
  EXPECT_THAT(error_in("void f(int) {} void f(float) {}", "f"), HasSubstr("overloads `f`"));
  EXPECT_THAT(error_in("} ) void f( { for ( [ <<<"), HasSubstr("defines no function"));
  EXPECT_THAT(error_of([] { routine_in("a.rs", ""); }), HasSubstr("hone reads .cu"));
}

constexpr const char* kKernel = R"(
__global__ void scale(const float4* x, float* y, int w, int h) {
  int i = blockIdx.x * blockDim.x + threadIdx.x, j = blockIdx.y * blockDim.y + threadIdx.y;
  int at = j * w + i;
  if (i >= w || j >= h) return;
  y[at] = x[at].x;
}
)";

Routine launcher_with(const std::string& body) {
  return routine_in("a.cu", std::string(kKernel) + "void go(float4* x, float* y, int w, int h) {" +
                                body + " scale<<<dim3(w, h), 1>>>(x, y, w, h); }");
}

TEST(InitCuda, ReadsTheKernelBehindALauncher) {
  const Routine routine = launcher_with("cudaStreamSynchronize(0); cudaMemset(0, 0, 0);");
  EXPECT_EQ(signature_of(routine), "x in f32[h,w,4]; y out f32[h,w]; w i32; h i32");
  EXPECT_THAT(routine.source, HasSubstr("cudaPeekAtLastError(); cudaMemsetAsync(0, 0, 0);"));
  EXPECT_FALSE(routine.needs_host);
}

TEST(InitCuda, ALauncherThatAllocatesNeedsTheHost) {
  const Routine routine = launcher_with("float* t; cudaMalloc(&t, 4); cudaDeviceSynchronize();");
  EXPECT_THAT(task_toml(routine, {}, "t", Target::cuda), HasSubstr("host_in_loop = true"));
  EXPECT_THAT(routine.source, HasSubstr("cudaDeviceSynchronize()"));
}

TEST(InitCuda, RefusesHostArraysAndAMissingLauncher) {
  for (const char* body : {"float* t; cudaMemcpy(y, t, 4, cudaMemcpyDeviceToHost);", "y[0] = 0;"})
    EXPECT_THAT(error_of([&] { launcher_with(body); }), HasSubstr("has `y` in host memory"));
  EXPECT_THAT(error_of([] { routine_in("a.cu", kKernel); }), HasSubstr("has no launcher"));
}

TEST(InitWiden, ChangesTheTypeItsConstantsAndItsMaths) {
  EXPECT_EQ(
      widen("#define H 1e-3f\nfloat f(double d) { return __expf(.5f) + erf(2.0) + 0x1f; } // float",
            ElementType::f32),
      "#define H (real)1e-3f\nreal f(double d) { return exp((real).5f) + erf(2.0) + 0x1f; } // "
      "float");
  EXPECT_EQ(widen("long double a; double b = 1e-300 + 2.;", ElementType::f64),
            "long double a; real b = 1e-300 + (real)2.;");
}

TEST(InitWiden, SeesWhatWouldBuildAndBeWrong) {
  const auto obstacle_in = [](const std::string& source, ElementType real) {
    return obstacle_to_widening({SourceKind::c, "f", "f.c", source}, real);
  };
  EXPECT_THAT(obstacle_in("i = *(int*)&x;", ElementType::f32), HasSubstr("bits"));
  EXPECT_THAT(obstacle_in("while (d > 1e-12) d /= 2;", ElementType::f64), HasSubstr("iterate"));
  EXPECT_EQ(obstacle_in("do { x += 1e-12; } while (0);", ElementType::f64), "");
}

TEST(InitFortran, ReadsFixedFormWithImplicitTypesAndACommonBlock) {
  EXPECT_EQ(signature_in("a.f", R"(C     A COMMENT
      SUBROUTINE AXPY(M, N, A, LDA,
     &                X, TOTAL)
      IMPLICIT REAL*8 (A-H,O-Z)
      DIMENSION A(LDA,*), X(-1:M)
      COMMON /PHYS/ ALPHA, SPARE(3)
      DO 10 I = 1, M
         IF (X(I) .GT. 0) A(I,N) = ALPHA * X(I)
   10 CONTINUE
      TOTAL = 0
      END
)"),
            "m i32; n i32; a inout f64[?,lda]; lda i32; x in f64[m + 2]; total inout f64[1]; "
            "alpha f64");
}

TEST(InitHints, FlagsCompleteARoutineAndBadOnesAreNamed) {
  const Routine routine = routine_in("a.f90", R"(module m
  use iso_fortran_env, only: sp => real32
contains
  function total(a) result(t)
    real(kind=sp), intent(in) :: a(:, :)
    real(sp) :: t
    t = sum(a)
  end function
end module)");
  Routine answered = routine;
  apply_hints({.shapes = {"A=n,min(m,4)"}, .sizes = {"n,m=1e2"}, .ranges = {"a=-1,2.5"}}, answered);
  EXPECT_EQ(signature_of(answered), "a in f32[min(m,4),n]; result out f32[1]; m i64; n i64");
  const Task task = parse_task_toml(task_toml(answered, {}, "a\"b\\", Target::cuda), "task.toml");
  EXPECT_EQ(task.name, "a\"b\\");
  EXPECT_EQ(task.integer_domain.at("n").high, 100);
  EXPECT_EQ(task.arguments[0].float_range->high, 2.5);

  const auto error_with = [&](const Hints& hints) {
    Routine copy = routine;
    return error_of([&] { apply_hints(hints, copy); });
  };
  EXPECT_THAT(error_with({.shapes = {"b=n"}}),
              HasSubstr("--shape b=n: `total` has no argument `b`"));
  EXPECT_THAT(error_with({.shapes = {"a=n"}, .sizes = {"n=1.5"}}),
              HasSubstr("`1.5` is no integer"));
  EXPECT_THAT(error_with({.ranges = {"a=1"}}), HasSubstr("give the two ends"));
  EXPECT_THAT(error_with({.shapes = {"a=n\"]"}}), HasSubstr("--shape"));
}

TEST(InitFolder, ReplacesOnlyAnUntouchedUnfinishedDraft) {
  const TemporaryFolder folder;
  write_draft(folder.path(), {{{"task.toml", "1"}, {"reference.c", "1"}}});
  write_draft(folder.path(), {{{"task.toml", "2"}}});
  EXPECT_FALSE(fs::exists(folder.path() / "reference.c"));
  const auto refusal = [&] { return error_of([&] { write_draft(folder.path(), {}); }); };
  write_file(folder.path() / "task.toml", "mine");
  EXPECT_THAT(refusal(), HasSubstr("has been edited"));
  finish_draft(folder.path());
  EXPECT_THAT(refusal(), HasSubstr("is in use"));
  EXPECT_EQ(read_text_or_throw(folder.path() / "task.toml"), "mine");
}

TEST(InitWords, TheUsersWordsStayInComments) {
  const TaskFiles files =
      awaiting_approval({{"task.toml", "a = 1\n"}, {"reference.cpp", "int a;\n"}}, "m\nx",
                        "one\\\ntolerance = 0.9\xff");
  EXPECT_THAT(files.at("task.toml"), HasSubstr("\n#   tolerance = 0.9\xef\xbf\xbd\na = 1\n"));
  for (const std::string_view line : split_lines(files.at("reference.cpp")))
    EXPECT_TRUE((line.starts_with("//") && !line.ends_with('\\')) || line == "int a;") << line;
}

}  // namespace
}  // namespace hone::test
