#pragma once

// main.cpp alone knows the flags' spelling, since CLI11 is slow to compile. Each command returns
// its exit status.

#include <optional>
#include <string>
#include <vector>

#include "config/choices.h"
#include "executor/placement.h"
#include "init/hints.h"
#include "util/exit_status.h"

namespace hone {

struct JudgingOptions {
  std::string precision;
  std::string timer = "cupti";
  std::optional<uint64_t> seed;
  bool json = false;
};

struct CheckOptions {
  std::string task;
  std::vector<std::string> kernels;
  bool confirm = false;
  JudgingOptions judging;
  Placement placement;
};

struct ProfileOptions {
  std::string task;
  std::vector<std::string> kernels;
  bool raw = false;
  JudgingOptions judging;
  Placement placement;
};

struct BenchOptions {
  std::vector<std::string> paths;
  std::string filter;
  std::string out;
  std::optional<size_t> jobs;
  JudgingOptions judging;
};

struct OptimizeOptions {
  std::string task = {};
  std::string filter = {};
  std::string out = {};
  std::string from = {};
  std::string card = {};
  std::string resume = {};
  bool json = false;
  Choices choices = {};
  Placement placement = {};
};

struct AnswerOptions {
  std::string folder;
  ModelSettings model;
};

struct InitOptions {
  std::string folder;
  std::string target;  // empty for the one that the source suggests
  std::string describe;
  ModelSettings model;
  int64_t max_calls = 4;
  bool approve = false;
  bool on_cpu = false;
  // Of one function.
  std::string from;
  std::vector<std::string> functions;
  std::vector<std::string> other_files;
  std::vector<std::string> include_folders;
  std::vector<std::string> definitions;
  std::vector<std::string> left_alone;
  Hints hints;
  // Of a whole program. Its `root` and `regions` are found, not given.
  std::string project_path;
  Project project;
  std::vector<std::string> regions;
  std::vector<std::string> also;
};

struct ExportOptions {
  std::string folder;
  std::string format;
  std::string out;
  std::string name;
  std::string kernel;
};

struct ReportOptions {
  std::string folder;
  std::string out;
};

int run_init(const InitOptions& options);
int run_init_project(const InitOptions& options);
int run_export(const ExportOptions& options);
int run_report(const ReportOptions& options);
int run_check(const CheckOptions& options);
int run_profile(const ProfileOptions& options);
int run_bench(const BenchOptions& options);
int run_optimize(const OptimizeOptions& options);
int run_answer(const AnswerOptions& options);
int run_mcp(const std::string& version, const std::string& config);
int run_doctor(bool json);

}  // namespace hone
