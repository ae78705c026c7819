#pragma once

#include "judge/machine.h"
#include "util/file_lock.h"
#include "util/json.h"

namespace hone {

// Where a benchmark keeps each task's result as it comes, and in the end writes its tables.
class BenchFolder {
 public:
  // Refuses a folder that is in use, or whose tables some other program wrote.
  explicit BenchFolder(fs::path folder);

  static bool exists_in(const fs::path& folder);
  // What write_tables was last given. Takes no lock.
  static OrderedJson read_results(const fs::path& folder);

  // Of all that a result rests on, so that a changed task or another card is measured again.
  static std::string key_of(const Task& task, const Machine& machine, std::optional<uint64_t> seed);

  std::optional<OrderedJson> recall(const std::string& key) const;
  void keep(const std::string& key, const OrderedJson& result) const;
  void write_tables(const OrderedJson& results) const;

 private:
  fs::path kept_path(const std::string& key) const;

  fs::path folder_;
  std::optional<FileLock> lock_;
};

}  // namespace hone
