#include "compile/toolchain.h"

#include <fstream>

#include "util/process.h"
#include "util/text.h"

namespace hone {
namespace {

std::optional<Compiler> first_working(const std::vector<std::string>& candidates) {
  for (const std::string& name : candidates) {
    const auto program = find_program(name);
    if (!program) continue;
    const Finished finished = run_command({{*program, "--version"}}, 60);
    if (finished.succeeded()) return Compiler{*program, finished.output};
  }
  return std::nullopt;
}

fs::path find_library(const std::vector<fs::path>& folders, std::string_view name) {
  for (const fs::path& folder : folders) {
    std::error_code ignored;
    for (const auto& entry : fs::directory_iterator(folder, ignored)) {
      if (entry.path().filename().string().starts_with(name)) return entry.path();
    }
  }
  return {};
}

std::optional<CudaToolkit> find_cuda() {
  const std::string home = environment_value("CUDA_HOME");
  const auto nvcc = first_working(
      {environment_value("CUDACXX"), "nvcc", home.empty() ? "" : home + "/bin/nvcc",
       "/usr/local/cuda/bin/nvcc", environment_value("HOME") + "/.local/share/hone/cuda/bin/nvcc"});
  if (!nvcc) return std::nullopt;
  CudaToolkit toolkit;
  // nvcc finds its own files relative to the path it was called by, so links must be resolved.
  toolkit.nvcc = {fs::canonical(nvcc->program), nvcc->version};
  if (toolkit.nvcc.program.filename() != "nvcc") toolkit.nvcc.program = nvcc->program;
  if (const size_t at = nvcc->version.find("release "); at != std::string::npos) {
    const auto release = split(split(std::string_view(nvcc->version).substr(at + 8), ',')[0], '.');
    toolkit.major = static_cast<int>(parse_integer(release.front()).value_or(0));
    toolkit.minor = static_cast<int>(parse_integer(release.back()).value_or(0));
  }
  const fs::path root = toolkit.root = toolkit.nvcc.program.parent_path().parent_path();
  const std::vector<fs::path> folders = {root / "lib64", root / "lib", root / "extras/CUPTI/lib64",
                                         root / "lib/x86_64-linux-gnu",
                                         root / "lib/aarch64-linux-gnu"};
  toolkit.library_folder = find_library(folders, "libcudart.so").parent_path();
  toolkit.cupti = find_library(folders, "libcupti.so");
  const auto find_tool = [&](const char* name) {
    return find_program(root / "bin" / name).value_or(find_program(name).value_or(""));
  };
  toolkit.sanitizer = find_tool("compute-sanitizer");
  toolkit.profiler = find_tool("ncu");
  return toolkit;
}

std::string cpuinfo_field(std::initializer_list<std::string_view> names) {
  std::ifstream file("/proc/cpuinfo");
  for (std::string line; std::getline(file, line);) {
    const size_t colon = line.find(':');
    const std::string_view view = line;
    if (colon != std::string::npos && is_one_of(trim(view.substr(0, colon)), names)) {
      return std::string(trim(view.substr(colon + 1)));
    }
  }
  return "unknown";
}

}  // namespace

Toolchain Toolchain::detect() {
  return {first_working({environment_value("CXX"), "g++"}), find_cuda()};
}

const Compiler& Toolchain::require_host() const {
  if (!host) throw MachineError("g++ was not found: install it (apt-get install g++), or set CXX");
  return *host;
}

const CudaToolkit& Toolchain::require_cuda() const {
  if (!cuda) {
    throw MachineError(
        "nvcc was not found: install the CUDA toolkit (scripts/install-cuda does, without root; an "
        "installed hone has it in share/hone), load its module, or set CUDA_HOME");
  }
  return *cuda;
}

std::string architecture_for(int capability, const CudaToolkit& toolkit) {
  return std::to_string(capability) + (capability >= 90 && toolkit.major >= 12 ? "a" : "");
}

std::string processor_name() { return cpuinfo_field({"model name", "CPU part"}); }

std::string processor_features() { return processor_name() + cpuinfo_field({"flags", "Features"}); }

std::string vector_instructions() {
  std::vector<std::string> features = split_words(cpuinfo_field({"flags", "Features"}));
  std::erase_if(features, [](const std::string& feature) {
    constexpr std::array kFamilies = {"sse4_2", "avx", "fma", "f16c", "amx", "asimd", "sve"};
    return std::none_of(kFamilies.begin(), kFamilies.end(),
                        [&](const char* family) { return feature.starts_with(family); });
  });
  return join(features, " ");
}

}  // namespace hone
