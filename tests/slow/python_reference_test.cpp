#include "slow/python_files.h"
#include "util/text.h"

namespace hone::test {
namespace {

using PythonReferenceTest = PythonFileTest;

const std::string kToml = R"(
name = "by_hand"
description = "See the reference."
target = "cpu"
reference = "reference.py"
args = [
  { name = "x", role = "in", type = "real", shape = ["rows", 12] },
  { name = "y", role = "out", type = "real", shape = ["rows", 12] },
  { name = "rows", type = "i64" },
]
domain = { rows = [1, 8] }
timed = [{ rows = 8 }]
)";

const std::string kExampleKernel = R"(
#include <cmath>
constexpr int kChannels = 64;
extern "C" void run(const real* x, const real* gain, const real* weight, const real* bias,
                    const real* gamma, const real* beta, const real* mean, const real* variance,
                    real* out, int64_t batch, int64_t height, int64_t width, void*) {
  for (int64_t i = 0; i < batch * kChannels * height * width; ++i) {
    const int64_t c = i / (height * width) % kChannels, row = i / width % height, col = i % width;
    real sum = bias[c];
    for (int dy = -1; dy <= 1; ++dy)
      for (int dx = -1; dx <= 1; ++dx)
        if (row + dy >= 0 && row + dy < height && col + dx >= 0 && col + dx < width)
          sum += weight[c * 9 + (dy + 1) * 3 + dx + 1] * x[i + dy * width + dx];
    const real y = (sum - mean[c]) / std::sqrt(variance[c] + real(1e-5)) * gamma[c] + beta[c];
    out[i] = x[i] + gain[c] * y / (1 + std::exp(-y));
  }
})";

// The first input, and the reference's answer to it.
std::pair<double, double> first_answer(const std::string& toml, const std::string& source) {
  const Task task = make_task({{"task.toml", toml}, {"reference.py", source}});
  Machine machine(Target::cpu);
  TaskCode code(task, machine);
  const Tensors x = code.make_inputs(task.timed[0], ElementType::f64, 1);
  const Tensors y = code.run_reference(task.timed[0], ElementType::f64, x);
  return {value_at(x.layout.arrays[0], x.data(), 0), value_at(y.layout.arrays[0], y.data(), 0)};
}

TEST_F(PythonReferenceTest, JudgesKernelsForTheExampleBesideEagerPyTorch) {
  const fs::path task = folder_.path() / "task";
  write_task(task, draft(read_text_or_throw("examples/pytorch_module/model.py"),
                         {"batch_size=2", "height=10", "width=12"})
                       .files);
  write_file(task / "right.cpp", kExampleKernel);
  // Right for the module as it is initialised.
  write_file(task / "no_mean.cpp", replace_all(kExampleKernel, " - mean[c]", ""));
  const Ran ran = run_hone({"check", "--json", "--seed", std::to_string(test_seed()), task,
                            task / "right.cpp", task / "no_mean.cpp"},
                           inherited({"HONE_PYTHON"}));
  ASSERT_EQ(ran.status, 1) << ran.err;
  const Json right = Json::parse(split_lines(ran.out).at(0));
  EXPECT_EQ(right["verdict"], "pass") << right["reason"];
  EXPECT_GT(right["cases"][0]["vendor_us"].get<double>(), 1);
  EXPECT_THAT(right["notes"].dump(), HasSubstr("eager PyTorch with TF32 off, timed by wall clock"));
  EXPECT_EQ(Json::parse(split_lines(ran.out).at(1))["verdict"], "wrong");
}

TEST_F(PythonReferenceTest, AnswersInF64WhateverTheFileCastsToUnlessToldOtherwise) {
  const std::string source = module_with("pass", "x.float().to(torch.float32) * 3");
  const auto [x, y] = first_answer(kToml, source);
  EXPECT_EQ(y, x * 3);
  const auto [own_x, own_y] =
      first_answer(kToml + "reference_precision = \"own\"\ntolerance = 1e-6", source);
  EXPECT_EQ(own_y, static_cast<float>(own_x) * 3);
}

TEST_F(PythonReferenceTest, IsRefusedInATaskWrittenByHandToo) {
  const auto error_with = [](const std::string& toml, std::string_view result) {
    return error_of([&] { first_answer(toml, module_with("pass", result)); });
  };
  EXPECT_THAT(error_with(kToml, "x + torch.rand_like(x)"), HasSubstr("it is random"));
  EXPECT_THAT(error_with(kToml, "x.t()"), HasSubstr("returns [12, 8] for `y`"));
  EXPECT_THAT(error_with(replace_all(kToml, "\"x\"", "\"a\""), "x"),
              HasSubstr("nothing called `a`"));
}

// Ending the session is what frees a GPU.
TEST_F(PythonReferenceTest, StartsASessionAnewAfterOneHasEnded) {
  PythonProcess python("import os\nraise ValueError(os.getpid())\n");
  const Json request = {{"do", "draft"}};
  const std::string first = python.ask(request).error();
  EXPECT_EQ(python.ask(request).error(), first);
  python.end_session();
  EXPECT_THAT(python.ask(request).error(), testing::AllOf(HasSubstr("ValueError"), Not(first)));
}

TEST(PythonWithoutPyTorch, IsTheMachinesFault) {
  const TemporaryFolder folder;
  write_task(folder.path(), {{"task.toml", kToml}, {"reference.py", ""}});
  for (const std::string python : {"false", "/no/such/python"}) {
    const Ran ran = run_hone({"bench", folder.path()}, {"HONE_PYTHON=" + python});
    EXPECT_EQ(ran.status, 3);
    EXPECT_THAT(ran.err, HasSubstr("set HONE_PYTHON"));
  }
}

}  // namespace
}  // namespace hone::test
