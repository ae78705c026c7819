#include "export/default_queue.h"
#include "export/formula.h"
#include "export/isolation.h"
#include "export/signature.h"
#include "support/support.h"
#include "task/task_format.h"

namespace hone::test {
namespace {

TEST(ExportedFormula, KeepsPrecedenceAndMeaning) {
  EXPECT_EQ(formula("a - b - 010 * -c", Dialect::python), "((a - b) - (10 * (0 - c)))");
  EXPECT_EQ(formula("min(lambda, minimum) / 2", Dialect::python),
            "_divide(torch.sym_min(lambda_, minimum), 2)");
  EXPECT_EQ(formula("!a < b || c", Dialect::cpp), "(((0 == a) < b) != 0 || c != 0)");
}

TEST(ExportedSignature, InfersTheSizesThatShapesSettle) {
  const Task task = parse_task_toml(R"(
    name = "t"
    description = ""
    args = [
      { name = "a", role = "in", type = "real", shape = ["n - k + 1", "2 * m + 1", "p * p"] },
      { name = "w", role = "in", type = "real", shape = ["k"] },
      { name = "b", role = "out", type = "real", shape = ["q"] },
      { name = "p", type = "i64" }, { name = "q", type = "i64" }, { name = "n", type = "i64" },
      { name = "m", type = "i64" }, { name = "k", type = "i64" },
    ]
    domain = { q = [1, 9] }
    timed = [{ p = 2, q = 3, n = 9, m = 4, k = 3 }])",
                                    "task.toml");
  const Signature signature = signature_of(task);
  const std::vector<int64_t> extents_of_a = {7, 9, 4};
  Integers known;
  for (const InferredSize& size : signature.inferred) {
    Integers values = known;
    values.emplace(kExtentName, size.array->name == "a" ? extents_of_a[size.axis] : 3);
    known[size.scalar->name] = Expression::parse(size.solution)->evaluate(values).value();
  }
  EXPECT_EQ(known, (Integers{{"k", 3}, {"m", 4}, {"n", 9}}));
  ASSERT_EQ(signature.scalars.size(), 2);
  EXPECT_EQ(signature.scalars[0]->name, "q");
  EXPECT_EQ(signature.scalars[1]->name, "p");
}

TEST(Isolation, LeavesOutsideOnlyWhatBelongsToOthers) {
  EXPECT_EQ(isolated("#include <a>\nextern \"C\" int usleep(unsigned);\n"
                     "namespace std { int x; }\nextern \"C\" void run() {}\n",
                     "s", Target::cpu),
            "#include <a>\ninline namespace s {\nextern \"C\" int usleep(unsigned);\n"
            "}  // namespace s\nnamespace std { int x; }\ninline namespace s {\n"
            "extern \"C++\" void run() {}\n\n}  // namespace s\n");
}

TEST(DefaultQueue, DropsWhatOnlyChoosesAStream) {
  EXPECT_EQ(on_default_queue("cublasSetStream(h, f(s)); cudaStreamSynchronize(s);").value(),
            "CUBLAS_STATUS_SUCCESS; cudaDeviceSynchronize();");
  EXPECT_EQ(on_default_queue("cudaLaunchConfig_t c; c.stream = s; own.stream = 1;").value(),
            "cudaLaunchConfig_t c{}; {} own.stream = 1;");
  EXPECT_EQ(on_default_queue("cudaLaunchConfig_t c{.blockDim = 1, .stream = s};").value(),
            "cudaLaunchConfig_t c{.blockDim = 1};");
}

TEST(DefaultQueue, RefusesWhatNeedsTheWord) {
  for (const char* source :
       {"cudaStreamWaitEvent(s, e);", "a.id = cudaLaunchAttributeProgrammaticStreamSerialization;",
        "#include <iostream>\nvoid f() { std::cout << 1; }", "std::ostringstream text;"}) {
    EXPECT_FALSE(on_default_queue(source).has_value()) << source;
  }
}

TEST(DefaultQueue, RenamesWithoutMergingTwoNames) {
  EXPECT_EQ(without_the_word("kStreams STREAM stream"), "kQueues QUEUE queue");
  EXPECT_EQ(without_the_word("stream queue"), "queue_ queue");
}

}  // namespace
}  // namespace hone::test
