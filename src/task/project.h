#pragma once

#include <optional>
#include <string>
#include <vector>

namespace hone {

// Lines of one file that a candidate replaces. They count from 1, and both ends are included.
struct Region {
  std::string file;  // from the project's root
  size_t first_line = 0;
  size_t last_line = 0;
};

// A user's whole program. Commands are for the shell.
struct Project {
  std::string root;                   // holds all that the build reaches
  std::string folder = ".";           // below the root: where the commands run
  std::vector<std::string> copied;    // below the root: what a private copy holds
  std::vector<std::string> readable;  // what else the commands may read, where it is
  std::vector<std::string> pass_env;
  std::string build;
  std::vector<std::string> runs;
  std::string check;
  std::vector<std::string> expected;  // patterns that the output must hold
  std::vector<std::string> masked;    // patterns of lines that are not compared
  std::optional<double> tolerance;
  std::vector<Region> regions;
  std::string digest;  // of their text when the task was made; empty for any

  // Of several, the last is kept for the confirmation.
  size_t searched_runs() const { return runs.size() > 1 ? runs.size() - 1 : 1; }
};

}  // namespace hone
