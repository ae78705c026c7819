#include "support/support.h"
#include "task/case.h"
#include "task/source_file.h"
#include "task/task_folder.h"
#include "task/task_format.h"
#include "util/text.h"

namespace hone::test {
namespace {

constexpr const char* kToml = R"toml(name = "gather"
description = "y[i] = scale * x[index[i]]"
precisions = ["f32", "bf16"]
args = [
  { name = "x", role = "in", type = "real", shape = ["n"], range = [-1, 1.5] },
  { name = "index", role = "in", type = "i32", shape = ["k"], range = [0, "n - 1"] },
  { name = "y", role = "out", type = "real", shape = ["k"] },
  { name = "n", type = "i64" },
  { name = "k", type = "i32" },
  { name = "scale", type = "f32" },
]
domain = { n = [1, 1000], k = [1, 1000], scale = [0, 2] }
require = ["k <= n"]
timed = [{ n = 100, k = 10, scale = 0.5, label = "few", inputs = "sparse" }]
bytes = "k * (4 + 2 * real_bytes)"
flops = "k"
)toml";

TEST(TaskFormat, ReadsEveryPart) {
  const Task task = parse_task_toml(kToml, "task.toml");
  EXPECT_EQ(task.target, Target::cuda);
  ASSERT_EQ(task.timed.size(), 1);
  const Case& at = task.timed[0];
  EXPECT_EQ(describe_scalars(task, at), "n=100 k=10 scale=0.5");
  EXPECT_EQ(at.label, "few");
  EXPECT_EQ(at.input_kind, "sparse");
  EXPECT_EQ(total_elements(task, at), 120);
  EXPECT_EQ(compulsory_bytes(task, at, ElementType::bf16), 80);
  EXPECT_EQ(flop_count(task, at), 10);
  EXPECT_EQ(declaration_of(task, Function::run),
            "extern \"C\" void run(const real* x, const int32_t* index, real* y, int64_t n, "
            "int32_t k, float scale, void* workspace, cudaStream_t stream)");
  EXPECT_EQ(workspace_declaration(task),
            "extern \"C\" size_t workspace_bytes(int64_t n, int32_t k, float scale)");
}

TEST(TaskFormat, TheUnitOfFlopsMayDifferByPrecision) {
  const auto with = [](const std::string& unit) {
    return parse_task_toml(kToml + ("flops_unit = " + unit), "task.toml");
  };
  EXPECT_EQ(flops_unit_for(with(R"("tf32")"), ElementType::f32), FlopsUnit::tf32);
  const Task task = with(R"({ bf16 = "bf16" })");
  EXPECT_EQ(flops_unit_for(task, ElementType::f32), FlopsUnit::f32);
  EXPECT_EQ(flops_unit_for(task, ElementType::bf16), FlopsUnit::bf16);
  EXPECT_THAT(error_of([&] { with(R"({ f64 = "f64" })"); }), HasSubstr("f64"));
}

TEST(TaskFormat, AnErrorNamesTheFileTheLineAndTheCure) {
  struct Slip {
    const char* from;
    const char* to;
    int line;
    const char* cure;
  };
  const std::vector<Slip> slips = {
      {"precisions =", "precision =", 3, "did you mean `precisions`?"},
      {"\"bf16\"]", "\"half\"]", 3, "f64, f32, f16, bf16"},
      {"\"gather\"", "gather", 1, "not valid TOML"},
      {"name = \"gather\"", "format = 2", 1, "upgrade"},
      {"name = \"gather\"", "kind = \"program\"", 1, "project"},
      {"name = \"gather\"", "", 1, "add name ="},
      {"role = \"out\"", "role = \"output\"", 7, "in, out, inout"},
      {"role = \"out\"", "role = \"in\"", 4, "has no output"},
      {"role = \"out\",", "", 7, "add role ="},
      {"type = \"real\", shape = [\"k\"]", "type = \"real\"", 7, "shape = [1]"},
      {"shape = [\"n\"]", "shape = [\"nn\"]", 5, "did you mean `n`?"},
      {"shape = [\"n\"]", "shape = [\"n *\"]", 5, "expected a name"},
      {"shape = [\"n\"]", "shape = \"n\"", 5, "must be a list"},
      {"shape = [\"n\"]", "shape = [\"n - 200\"]", 14, "is negative"},
      {"shape = [\"n\"]", "shape = [\"n * 9999999\", 9999999]", 14, "more elements than"},
      {"name = \"y\"", "name = \"x\"", 7, "rename one"},
      {"name = \"y\"", "name = \"stream\"", 7, "reserved"},
      {"n = [1, 1000]", "n = [1000, 1]", 12, "swap them"},
      {"k = [1, 1000]", "k = [1, 3000000000]", 12, "wider type"},
      {"n = 100,", "n = 2000,", 14, "outside its domain"},
      {"n = 100,", "n = 5,", 14, "`k <= n`"},
      {"n = 100,", "n = 1e2,", 14, "must be an integer"},
      {"n = 100,", "", 14, "`n` is missing"},
      {"\"sparse\"", "\"spars\"", 14, "did you mean `sparse`?"},
      {"flops = \"k\"", "libraries = [\"cublass\"]", 16, "did you mean `cublas`?"},
      {"flops = \"k\"", "tolerance = 5", 16, "relative error"}};
  for (const Slip& slip : slips) {
    const std::string error =
        error_of([&] { parse_task_toml(replace_all(kToml, slip.from, slip.to), "t/task.toml"); });
    EXPECT_THAT(error, testing::StartsWith("t/task.toml:" + std::to_string(slip.line) + ": "));
    EXPECT_THAT(error, HasSubstr(slip.cure));
  }
}

TEST(TaskFolder, AcceptsWhatWindowsSaves) {
  const Task task = make_task(
      {{"task.toml", "\xEF\xBB\xBF" + replace_all(kToml, "\n", "\r\n")}, {"reference.cpp", ""}});
  EXPECT_EQ(task.files.at("task.toml"), kToml);
  EXPECT_EQ(task_from_files(task.files).name, "gather");
}

TEST(TaskFolder, NamesWhatIsMissingOrMisplaced) {
  EXPECT_THAT(error_of([] { load_task("tests"); }), HasSubstr("holds a task.toml"));
  EXPECT_THAT(error_of([] {
                make_task({{"task.toml", kToml}});
              }),
              HasSubstr("reference.cpp is missing"));
  EXPECT_THAT(error_of([] {
                make_task({{"task.toml", kToml}, {"reference.cpp", ""}, {"kernel.cpp", ""}});
              }),
              HasSubstr("rename it to kernel.cu"));
  EXPECT_THAT(error_of([] {
                make_task({{"task.toml", std::string(kToml) + R"(inputs = ["sparse", "banded"])"},
                           {"reference.cpp", ""}});
              }),
              HasSubstr("needs an inputs.cpp"));
}

TEST(SourceFile, InlinesTheUsersHeadersOnceButNoSourceFile) {
  const TemporaryFolder folder;
  write_file(folder.path() / "common.h", "#pragma once\n#include \"common.h\"\nint common;\n");
  write_file(folder.path() / "a/reference.cpp", "int secret;\n");
  write_file(folder.path() / "a/k.cpp",
             "#include \"../common.h\"\n # include \"../common.h\"\n#include \"reference.cpp\"\n");
  EXPECT_EQ(read_source(folder.path() / "a/k.cpp"), "int common;\n#include \"reference.cpp\"\n");
}

}  // namespace
}  // namespace hone::test
