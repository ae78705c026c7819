#pragma once

#include <fmt/format.h>

#include "init/from_python.h"
#include "judge/python_process.h"
#include "support/support.h"

namespace hone::test {

class PythonFileTest : public testing::Test {
 protected:
  void SetUp() override {
    static const std::string problem = error_of<MachineError>([] { PythonProcess(""); });
    if (problem != "nothing was thrown") GTEST_SKIP() << "needs PyTorch: " << problem;
  }

  // A KernelBench-style file whose forward takes `x`.
  static std::string module_with(std::string_view init, std::string_view result,
                                 std::string_view inputs = "torch.randn(8, 12)") {
    return fmt::format(R"(import torch
from torch import nn
class Model(nn.Module):
    def __init__(self):
        super().__init__()
        {}
    def forward(self, x):
        return {}
def get_inputs():
    return [{}]
def get_init_inputs():
    return []
)",
                       init, result, inputs);
  }

  Draft draft(const std::string& source, const std::vector<std::string>& sizes = {}) {
    write_file(folder_.path() / "model.py", source);
    return draft_from_python(folder_.path() / "model.py", Target::cpu, sizes, progress_);
  }

  TemporaryFolder folder_;
  Progress progress_;
};

}  // namespace hone::test
