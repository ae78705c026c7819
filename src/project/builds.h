#pragma once

#include "project/workshop.h"

namespace hone {

// Builds a project's candidates, several at once, each in a workshop of its own.
class Builds {
 public:
  struct Job {
    std::string source;
    std::vector<std::string> environment = {};
  };

  // Builds the user's program as it is, or throws a UsageError that says why it cannot.
  Builds(const Task& task, Machine& machine);

  const std::string& original_log() const { return original_log_; }
  // Good until the next build.
  const fs::path& original_tree() const { return workshops_.front()->tree(); }

  // Once, before any candidate. False if the build itself misses a change to one of the regions.
  bool prove_rebuilding();

  // Calls `use(index, tree)` for each job in order, while nothing is being built.
  void for_each(const std::vector<Job>& jobs,
                const std::function<void(size_t, const Outcome<fs::path>&)>& use);

  // All at once, however few the cores. The trees are good until the next build.
  std::vector<Outcome<fs::path>> build_together(const std::vector<Job>& jobs);

 private:
  Outcome<fs::path> build_in(Workshop& workshop, const Job& job) const;

  const Task& task_;
  Machine& machine_;
  FileTexts originals_;
  std::vector<std::unique_ptr<Workshop>> workshops_;
  std::string original_log_;
  Workshop::Rebuild rebuild_ = Workshop::Rebuild::everything;
};

}  // namespace hone
