#include "project/shell.h"

#include <fmt/format.h>

#include "util/text.h"

namespace hone {
namespace {

constexpr size_t kQuotedBytes = 1200;

const std::vector<std::string> kBuildVariables = {
    "CC",        "CXX",       "FC",        "CUDACXX",           "CUDAHOSTCXX",
    "CUDA_HOME", "CUDA_PATH", "CUDAARCHS", "CMAKE_PREFIX_PATH", "PKG_CONFIG_PATH",
    "CFLAGS",    "CXXFLAGS",  "CPPFLAGS",  "LDFLAGS",           "C_INCLUDE_PATH"};

// By a link, since LD_PRELOAD cannot hold a path with a space, as hone's own may be.
void preload(const fs::path& library, const fs::path& scratch, Command& command) {
  const fs::path link = scratch / library.filename();
  fs::create_symlink(library, link);
  constexpr std::string_view kSetting = "LD_PRELOAD=";
  for (std::string& entry : command.environment) {
    if (!entry.starts_with(kSetting)) continue;
    entry += ":" + link.string();
    return;
  }
  command.environment.push_back(std::string(kSetting) + link.string());
}

}  // namespace

Command shell_command(const Project& project, Machine& machine, const Room& room,
                      const std::string& script, const std::vector<std::string>& tool,
                      Sockets sockets) {
  Command command{tool, room.tree / project.folder, inherited(kBuildVariables)};
  command.words.insert(command.words.end(), {"/bin/sh", "-c", script});
  for (std::string& entry : inherited(project.pass_env))
    command.environment.push_back(std::move(entry));
  for (const char* name : {"HOME=", "TMPDIR="})
    command.environment.push_back(name + room.scratch.string());
  if (const auto& cuda = machine.builder().toolchain().cuda) {
    command.environment.push_back(fmt::format("PATH={}:{}", environment_value("PATH"),
                                              cuda->nvcc.program.parent_path().string()));
  }
  std::vector<fs::path> readable = room.readable;
  readable.insert(readable.end(), project.readable.begin(), project.readable.end());
  if (machine.target() == Target::cuda) {
    readable.push_back(beside_hone("hone-preload.so"));
    preload(readable.back(), room.scratch, command);
  }
  std::vector<std::string> flags = machine.flags_for(readable, {room.tree, room.scratch});
  if (sockets == Sockets::allowed) std::erase(flags, "--network");
  return confined(command, flags);
}

std::string cure_for(std::string_view output, Machine& machine) {
  if (machine.target() == Target::cuda && (contains(output, "Unsupported gpu architecture") ||
                                           contains(output, "no kernel image is available"))) {
    return fmt::format(
        "\nThe build names an architecture that this nvcc or this card does not take. Name sm_{0} "
        "in its place: in the Makefile, by a variable of --build (as in \"make ARCH=sm_{0}\"), or "
        "with -DCMAKE_CUDA_ARCHITECTURES={0}.",
        machine.facts().capability);
  }
  if (contains(output, "Permission denied")) {
    return "\nThe commands can read only a copy of the project and the system's files, and write "
           "only that copy. Name what else they read with --also PATH, and their outputs by "
           "relative paths.";
  }
  if (contains(output, "CMakeCache.txt") || contains(output, "could not load cache") ||
      contains(output, "is not a directory")) {
    return "\nCMake's build folders are not copied, so the build must configure too, as in "
           "\"cmake -B build && cmake --build build\".";
  }
  return contains(output, "No such file") || contains(output, "No rule to make")
             ? "\nIf that file is outside the project's folder, name it with --also PATH."
             : "";
}

std::string last_part(std::string_view output) {
  output = trim(output);
  return printable(output.substr(output.size() - std::min(output.size(), kQuotedBytes)));
}

}  // namespace hone
