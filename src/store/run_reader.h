#pragma once

#include <functional>
#include <map>

#include "store/history.h"

namespace hone {

// Reads a run that another hone may be working in. It takes no lock on the folder, and holds the
// database's only for a moment at a time, so the search is never kept waiting.
class RunReader {
 public:
  explicit RunReader(const fs::path& folder);

  std::optional<std::string> get(const std::string& key);
  TaskFiles task_files();
  // Those that the run has used: the one with the most verdicts first, and among equals the latest.
  std::vector<std::string> devices();
  History history(const std::string& device) { return {database_, device}; }
  // How many of the tuner's settings got each verdict.
  std::map<std::string, int64_t> trial_verdicts(const std::string& device);

  // Calls `read` for 1 to `count`, many under one lock, which is dear on a network file system.
  void for_each_id(int64_t count, const std::function<void(int64_t)>& read);

 private:
  fs::path writable_database(const fs::path& folder);

  std::optional<TemporaryFolder> scratch_;
  Database database_;
};

}  // namespace hone
