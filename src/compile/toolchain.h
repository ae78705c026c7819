#pragma once

#include <optional>
#include <string>

#include "util/files.h"

namespace hone {

struct Compiler {
  fs::path program;
  std::string version;  // all that `--version` printed
};

struct CudaToolkit {
  Compiler nvcc;
  int major = 0;
  int minor = 0;
  fs::path root;
  fs::path library_folder;
  // These three are empty if there is none.
  fs::path cupti;
  fs::path sanitizer;
  fs::path profiler;
};

struct Toolchain {
  std::optional<Compiler> host;
  std::optional<CudaToolkit> cuda;

  // g++ is $CXX or on the PATH. nvcc is $CUDACXX, on the PATH, under $CUDA_HOME or /usr/local/cuda,
  // or where scripts/install-cuda puts it.
  static Toolchain detect();

  // These throw a MachineError that says how to get what is missing.
  const Compiler& require_host() const;
  const CudaToolkit& require_cuda() const;
};

// "90a" for compute capability 90: the card's own instructions, where the toolkit has such a
// target.
std::string architecture_for(int capability, const CudaToolkit& toolkit);

std::string processor_name();
// Differs between processors on which -march=native differs.
std::string processor_features();
// Those of its features that a kernel's author would choose by, as in "avx2 fma".
std::string vector_instructions();

}  // namespace hone
