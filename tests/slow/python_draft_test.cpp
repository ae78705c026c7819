#include "slow/python_files.h"
#include "task/case.h"
#include "util/text.h"

namespace hone::test {
namespace {

using PythonDraft = PythonFileTest;
using Shape = std::vector<int64_t>;

const std::string kGpuMode = R"(
import torch
from task import input_t, output_t
from utils import DeterministicContext, make_match_reference

def ref_kernel(data: input_t) -> output_t:
    with DeterministicContext():
        signal, taps, output = data
        output[...] = torch.nn.functional.conv1d(signal[None], taps[None, None])[0]
        return output

def generate_input(size: int, width: int, seed: int) -> input_t:
    generator = torch.Generator(device="cuda")
    generator.manual_seed(seed)
    signal = torch.randn(size, device="cuda", dtype=torch.float32, generator=generator)
    taps = torch.randn(width, generator=generator, device="cuda").cuda()
    return signal, taps, torch.empty(size - width + 1, device="cuda")

check_implementation = make_match_reference(ref_kernel, rtol=1e-3)
)";

TEST_F(PythonDraft, FindsTheSizesThatAModuleAcceptsAndKeepsItsTextAsText) {
  const std::string docstring = "Say \"hi\"\n[args] \\ \x7f é";
  const std::string source =
      replace_all(module_with("self.conv = nn.Conv2d(3, 4, 3); self.norm = nn.BatchNorm2d(4)",
                              "nn.functional.max_pool2d(self.norm(self.conv(x)), 2).flatten(1)",
                              "torch.randn(6, 3, 20, 16)"),
                  "Module):\n", "Module):\n    r'''" + docstring + "'''\n");
  const Task task = make_task(draft(source, {"batch=10"}).files);
  EXPECT_THAT(task.description, HasSubstr(docstring));
  EXPECT_EQ(task.timed.at(0).integers.at("batch"), 10);
  EXPECT_EQ(task.integer_domain.at("x_size2").low, 4);

  std::map<std::string, Argument> arguments;
  for (const Argument& argument : task.arguments) arguments.emplace(argument.name, argument);
  const Case ragged{{{"batch", 5}, {"x_size2", 11}, {"x_size3", 8}}};
  EXPECT_EQ(shape_at(arguments.at("x"), ragged), (Shape{5, 3, 11, 8}));
  EXPECT_EQ(shape_at(arguments.at("out"), ragged), (Shape{5, 48}));
  EXPECT_GT(arguments.at("norm_running_var").float_range->low, 0);
  EXPECT_NEAR(arguments.at("conv_weight").float_range->high, 1 / std::sqrt(27), 0.04);
  EXPECT_FALSE(arguments.contains("norm_num_batches_tracked"));
}

TEST_F(PythonDraft, TakesAGpuModeProblemWithItsSizes) {
  EXPECT_THAT(error_of([&] { draft(kGpuMode, {"size=200"}); }), HasSubstr("width=VALUE"));
  Bench bench(make_task(draft(kGpuMode, {"size=200", "width=9"}).files));
  EXPECT_TRUE(problem_with(bench.task(), {{{"size", 4}, {"width", 5}}}));
  EXPECT_EQ(flop_count(bench.task(), bench.task().timed[0]), 2 * 192 * 9);
  const std::string kernel = R"(
extern "C" void run(const real* signal, const real* taps, real* out, int64_t size, int64_t width,
                    void*) {
  for (int64_t i = 0; i + width <= size; ++i) {
    out[i] = 0;
    for (int64_t k = 0; k < width; ++k) out[i] += signal[i + k] * taps[k];
  }
})";
  EXPECT_TRUE(passes(bench.verdict(kernel)));
  EXPECT_TRUE(is_rejected(bench.verdict(replace_all(kernel, "k < width", "k < 9 && k < size - i")),
                          Status::wrong, "out"));
}

TEST_F(PythonDraft, BoundsInputsOnlyWhereTheReferenceNeedsIt) {
  const std::string source =
      replace_all(module_with("pass", "nn.functional.nll_loss(x.log(), label)",
                              "torch.rand(64, 10), torch.randint(0, 10, (64,))"),
                  "self, x", "self, x, label");
  const Task task = make_task(draft(source).files);
  EXPECT_GT(task.arguments.at(0).float_range.value().low, 0);
  EXPECT_EQ(task.arguments.at(1).integer_range.value().high.evaluate({{"x_size1", 3}}).value(), 2);
}

TEST_F(PythonDraft, NamesWhatIsWrongWithAFile) {
  const auto error_in = [&](const std::string& source) { return error_of([&] { draft(source); }); };
  EXPECT_THAT(error_in("x = 1\n"), HasSubstr("must define Model and get_inputs"));
  EXPECT_THAT(error_in(module_with("pass", "x @ x")), HasSubstr("line 8: RuntimeError"));
  EXPECT_THAT(error_in(module_with("self.w = torch.randn(12)", "x * self.w")),
              HasSubstr("it is random"));
  EXPECT_THAT(error_in(module_with("pass", "(x - x.mean(1, True)).sum(1)")),
              HasSubstr("ignores its input"));
  EXPECT_THAT(error_in("import os\nos.abort()\n"), HasSubstr("Python died (Aborted)"));
  EXPECT_THAT(error_of([&] { draft("", {"batch"}); }), HasSubstr("NAME=VALUE"));
}

}  // namespace
}  // namespace hone::test
