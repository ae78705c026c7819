#pragma once

#include "judge/verdict.h"
#include "project/changes.h"
#include "project/shell.h"

namespace hone {

// A private copy of the project, in which one candidate after another is built. No program runs
// here, so none can leave something for the next.
class Workshop {
 public:
  // Whether a build needs every source touched, because it misses a change to a header.
  enum class Rebuild { what_changed, everything };

  Workshop(const Project& project, Machine& machine);

  // Returns the build's output. `environment` holds NAME=value entries, and implies `everything`.
  Outcome<std::string> build(const FileTexts& files, Rebuild rebuild,
                             const std::vector<std::string>& environment = {});

  const fs::path& tree() const { return tree_; }

 private:
  const Project& project_;
  Machine& machine_;
  TemporaryFolder folder_;
  fs::path tree_;
  FileTexts written_;
  bool is_stale_ = true;  // what was built may not be from these sources and flags
};

// Proves, by an #error in each region in turn, that the build compiles what a candidate writes, and
// finds how. The workshop has built the originals. Throws a UsageError if a region is never built.
Workshop::Rebuild prove_rebuilds(const Task& task, const FileTexts& originals, Workshop& workshop);

}  // namespace hone
