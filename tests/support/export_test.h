#pragma once

#include "support/support.h"
#include "task/source_file.h"
#include "task/task_folder.h"
#include "util/text.h"

namespace hone::test {

// A folder in which tasks are exported, and then used as their user would.
class ExportFolder {
 public:
  fs::path path(const std::string& name) const { return folder_.path() / name; }
  std::string text(const std::string& name) const { return read_text_or_throw(path(name)); }
  static fs::path data(const std::string& name) { return fs::absolute("tests/data/export") / name; }

  // The science task, in these precisions. In bf16 its best kernel is awkward.cu.
  fs::path transpose(const std::string& precisions) const {
    TaskFiles files = load_task("tasks/science/transpose").files;
    files["task.toml"] += "precisions = " + precisions + "\n";
    files["best.bf16.cu"] = read_source(data("awkward.cu"));
    write_task(path("task"), files);
    return path("task");
  }

  Ran export_as(const std::string& format, const fs::path& from, const std::string& out,
                const std::string& name = "") const {
    return run_hone({"export", from, "--as", format, "--out", path(out), "--name", name});
  }

  static void expect_refusal(const Ran& ran, const std::string& reason) {
    EXPECT_EQ(ran.status, 2) << ran.out;
    EXPECT_THAT(ran.err, HasSubstr(reason));
  }

  // What the command printed. The test fails if the command does.
  std::string run(std::vector<std::string> words) const {
    std::vector<std::string> environment = inherited({"CUDA_HOME", "HOME"});
    environment.insert(environment.end(),
                       {"XDG_CACHE_HOME=" + path("cache").string(), "TMPDIR=" + path("").string(),
                        "PYTHONPATH=" + path("site").string(), "PYTHONDONTWRITEBYTECODE=1",
                        "HONE_ARCHITECTURE=" + architecture});
    // PyTorch looks for ninja on the PATH, as in an activated environment.
    const std::string beside = find_program(python()).value_or("/bin/python").parent_path();
    words.insert(words.begin(), {"env", "PATH=" + environment_value("PATH") + ":" + beside});
    const Finished finished = run_command({words, path(""), environment}, 200);
    EXPECT_TRUE(finished.succeeded()) << join(words, " ") << "\n" << finished.output;
    return finished.output;
  }

  // Builds a program from the exports that lie in "lib", through their CMake files, and runs it.
  std::string run_program(const std::string& source, const std::vector<std::string>& names) const {
    std::string project =
        "cmake_minimum_required(VERSION 3.22)\nproject(user CXX)\nadd_executable(user main.cpp)\n";
    for (const std::string& name : names) {
      project += "include(lib/" + name + ".cmake)\n";
      project += "target_link_libraries(user PRIVATE hone::" + name + ")\n";
    }
    write_file(path("CMakeLists.txt"), project);
    write_file(path("main.cpp"), read_text_or_throw(data(source)));
    std::vector<std::string> configure = {"cmake", "-B", "build",
                                          "-DHONE_ARCHITECTURE=" + architecture};
    if (const auto cuda = Toolchain::detect().cuda)
      configure.push_back("-DCMAKE_CUDA_COMPILER=" + cuda->nvcc.program.string());
    run(configure);
    run({"cmake", "--build", "build", "-j", "2"});
    return run({path("build/user")});
  }

  void install(const std::string& package) const {
    run({python(), "-m", "pip", "install", "--no-build-isolation", "--no-deps", "--no-index",
         "--target", path("site"), path(package)});
  }

  static std::string python() {
    const std::string stated = environment_value("HONE_PYTHON");
    return stated.empty() ? "python3" : stated;
  }

  static bool has_torch() {
    constexpr const char* kFind = "import importlib.util as u; assert u.find_spec('torch')";
    return find_program(python()) && run_command({{python(), "-c", kFind}}, 60).succeeded();
  }

  std::string architecture;  // empty for that of the card

 private:
  TemporaryFolder folder_;
};

constexpr const char* kNeedsTorch =
    "needs PyTorch in python3, or in the Python that HONE_PYTHON names";

}  // namespace hone::test
