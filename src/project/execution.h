#pragma once

#include "judge/verdict.h"
#include "project/gpu_record.h"
#include "project/shell.h"

namespace hone {

// All that one run of a program did.
struct Trace {
  int exit_code = 0;
  double wall_us = 0;
  std::string printed;
  std::string errors;
  std::map<std::string, std::string> files;  // that it wrote, by their paths from the root
  std::optional<GpuRecord> gpu;              // if it was injected
  std::string complaint;                     // of the exit status, `expect` or `check`

  // What a search ranks by.
  double us() const { return gpu ? gpu->span_us : wall_us; }
};

enum class Injection { off, on };

// Runs a built program, each time in a new copy of its tree, and with the device to itself.
class Executor {
 public:
  Executor(const Project& project, Machine& machine) : project_(project), machine_(machine) {}

  // `run` counts the project's runs. `may_write` is null for the original, else the files it wrote.
  Outcome<Trace> execute(const fs::path& built, size_t run, Injection injection,
                         double limit_seconds,
                         const std::map<std::string, std::string>* may_write = nullptr);

  // Behind the words of a profiler or a sanitizer, whose `--log-file` is added. Returns that log.
  std::string inspect(const fs::path& built, size_t run, std::vector<std::string> tool,
                      double limit_seconds);

 private:
  Room fresh_room(const fs::path& built) const;
  std::string complaint_about(const Trace& trace, const Room& room) const;

  const Project& project_;
  Machine& machine_;
  TemporaryFolder folder_;
};

}  // namespace hone
