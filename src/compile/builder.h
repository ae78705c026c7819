#pragma once

// Turns source text into a shared library, on all cores, through a cache.
//
// A build sees only its own text, the forced include and hone's headers, in an empty folder, so the
// key is those, the flags and the compiler's version. An entry is published by one rename, which
// lets any number of hone processes share the cache without a lock.

#include <future>
#include <string>
#include <vector>

#include "compile/confinement.h"
#include "compile/interface.h"
#include "util/parallel.h"

namespace hone {

// Code that the task's author wrote is built without confinement.
enum class Trust { none, full };

struct Recipe {
  Language language = Language::cpp;
  std::string file_name;  // as diagnostics show it
  std::string source;
  std::string forced_include = {};
  std::vector<std::string> flags = {};
  Trust trust = Trust::full;
};

struct Build {
  fs::path library;  // empty if the build failed
  std::string log;
  std::vector<std::string> headers = {};  // all that was included from outside the build's folder
  bool cached = false;

  bool succeeded() const { return !library.empty(); }
};

class Builder {
 public:
  // `architecture` is as in "sm_90a", without the "sm_"; only CUDA recipes need it.
  Builder(Toolchain toolchain, std::string architecture, fs::path cache,
          Protections protections = {false, false});

  std::shared_future<Build> start(Recipe recipe);
  void wait_until_idle() { pool_.wait_until_idle(); }

  const Toolchain& toolchain() const { return toolchain_; }
  const std::string& architecture() const { return architecture_; }

  Protections protections() const { return protections_; }

 private:
  std::vector<std::string> command_for(const Recipe& recipe) const;
  Build build(const Recipe& recipe) const;

  Toolchain toolchain_;
  std::string architecture_;
  fs::path cache_;
  Protections protections_;
  std::string host_identity_;
  ThreadPool pool_;
};

}  // namespace hone
