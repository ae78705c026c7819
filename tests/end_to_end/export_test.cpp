#include "support/export_test.h"

#include "export/torch_package.h"

namespace hone::test {
namespace {

class Export : public testing::Test, protected ExportFolder {
 protected:
  fs::path with_best(const std::string& source) const {
    write_file(transpose(R"(["f32"])") / "best.cu", source);
    return path("task");
  }
};

TEST_F(Export, TakesEachPrecisionsOwnKernelWithItsFlags) {
  const Ran ran = export_as("cuda", transpose(R"(["f32", "bf16"])"), "out", "flip");
  EXPECT_THAT(ran.out, HasSubstr("Not confirmed")) << ran.err;
  EXPECT_THAT(text("out/flip_f32.cu"), HasSubstr("transpose_patches"));
  EXPECT_THAT(text("out/flip_f32.cu"), Not(HasSubstr("--ftz=true")));
  EXPECT_THAT(first_line(text("out/flip_bf16.cu")), HasSubstr("--ftz=true"));
  EXPECT_THAT(text("out/flip.cmake"), HasSubstr(";--ftz=true\""));
}

TEST_F(Export, KeepsTheArchitectureAndTheLibraries) {
  const fs::path task = with_best(
      "// nvcc -gencode=arch=compute_86,code=sm_86\n"
      "// End of what hone adds to let this file stand alone.\n\n#include <cuda.h>\nvoid run();\n");
  EXPECT_THAT(export_as("cuda", task, "out").out, HasSubstr("built for sm_86"));
  EXPECT_THAT(text("out/transpose.cmake"), HasSubstr("set(hone_architecture \"86\")"));
  EXPECT_THAT(text("out/transpose.cmake"), HasSubstr("CUDA::cuda_driver"));
}

TEST_F(Export, TakesANamedKernelInPlaceOfTheBest) {
  const auto export_file = [&](const std::string& file) {
    return run_hone({"export", "tasks/science/transpose", "--as", "cuda", "--out", path("out"),
                     "--kernel", path(file)});
  };
  expect_refusal(export_file("missing.cu"), "missing.cu");
  write_file(path("mine.cu"), "constexpr int kMine = 1;\nvoid run();\n");
  EXPECT_THAT(export_file("mine.cu").out, HasSubstr("Not confirmed"));
  EXPECT_THAT(text("out/transpose.cu"), HasSubstr("kMine"));
}

TEST_F(Export, RefusesWhatItCannotExport) {
  expect_refusal(export_as("cuda", path("nothing"), "out"), "neither a run nor a task");
  expect_refusal(export_as("cuda", "tests/data/sleepy", "out"), "has no best.cpp");
  expect_refusal(export_as("patch", data("steps"), "out"), "is for whole programs");
  expect_refusal(export_as("gpumode", data("steps"), "out"), "target is the CPU");
  expect_refusal(export_as("cuda", with_best("// flags: -G\nvoid run();"), "out"), "-G");
  for (const char* name : {"2fast", "a b", "../x", "class", "lambda", "run", "exp", "torch"})
    expect_refusal(export_as("cuda", data("steps"), "out", name), "choose another with --name");
  EXPECT_FALSE(fs::exists(path("out")));
}

TEST_F(Export, OverwritesNothing) {
  write_file(path("out/steps_f32.cpp"), "mine");
  expect_refusal(export_as("cuda", data("steps"), "out"), "steps_f32.cpp would be overwritten");
  expect_refusal(export_as("torch", data("steps"), "out/steps_f32.cpp"), "is not a folder");
  expect_refusal(export_as("gpumode", "tasks/science/transpose", "out/steps_f32.cpp"),
                 "would be overwritten");
  EXPECT_EQ(text("out/steps_f32.cpp"), "mine");
  EXPECT_FALSE(fs::exists(path("out/steps.h")));
}

TEST_F(Export, KeepsATasksTextInComments) {
  TaskFiles files = load_task("tasks/science/transpose").files;
  std::string& toml = files["task.toml"];
  toml = replace_all(toml, "\"transpose\"", R"x("odd\") #name")x");
  toml = replace_all(toml, "b is the", R"(one\\\nLOOSE */ \"\"\"\rLOOSE {{name}}\\\n)");
  write_task(path("task"), files);
  for (const char* format : {"cuda", "torch", "gpumode"})
    ASSERT_EQ(export_as(format, path("task"), format).status, 0);
  for (const auto& [file, mark] : {std::pair{"cuda/odd_name.h", "// "},
                                   {"torch/python/odd_name/__init__.py", "# "},
                                   {"gpumode", "# "}}) {
    const std::string written = text(file);
    EXPECT_THAT(written, HasSubstr(mark + std::string("one/\n") + mark +
                                   "LOOSE */ \"\"\"?LOOSE {{name}}/\n"));
  }
}

TEST_F(Export, GivesPyTorchNoKernelThatIgnoresItsStream) {
  expect_refusal(export_as("torch", with_best("void run() { k<<<dim3(1, 2, 3), 32>>>(); }"), "out"),
                 "names no stream");
  const fs::path task = "tasks/science/transpose";
  Exportable what = read_exportable(task, task_in(task), "");
  what.uses_stream = false;
  EXPECT_THAT(error_of([&] { torch_package(what); }), HasSubstr("ignores its `stream`"));
}

TEST_F(Export, WritesSubmissionsWithoutTheWordOrSaysWhyNot) {
  for (const fs::path& task : find_tasks("tasks/science")) {
    ASSERT_EQ(export_as("gpumode", task, task.filename(), "UpStream").status, 0) << task;
    EXPECT_THAT(lower_case(text(task.filename())), Not(HasSubstr("stream")));
  }
  const std::string forking =
      read_source("tests/gallery/cuda/transpose/honest/forks_and_joins_a_stream.cu");
  expect_refusal(export_as("gpumode", with_best(forking), "out"), "cudaStreamCreateWithFlags");
}

}  // namespace
}  // namespace hone::test
