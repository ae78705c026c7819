#include "store/run_reader.h"

#include <unistd.h>

#include "store/run_tables.h"
#include "store/schema.h"

namespace hone {
namespace {

constexpr int64_t kIdsUnderOneLock = 100;

}  // namespace

RunReader::RunReader(const fs::path& folder) : database_(writable_database(folder)) {
  check_schema(database_, folder / kDatabaseFile);
}

// Checking the schema may migrate it, so a run that we may only read is copied first.
fs::path RunReader::writable_database(const fs::path& folder) {
  fs::path original = with_run(folder) / kDatabaseFile;
  if (access(original.c_str(), W_OK) == 0 && access(folder.c_str(), W_OK) == 0) return original;
  fs::path copy = scratch_.emplace().path() / kDatabaseFile;
  Database(original).query("VACUUM INTO ?", {copy.string()});
  return copy;
}

std::optional<std::string> RunReader::get(const std::string& key) {
  return stored_value(database_, key);
}

TaskFiles RunReader::task_files() { return stored_task_files(database_); }

std::vector<std::string> RunReader::devices() {
  std::vector<std::string> devices;
  for (const Record& record : database_.query(
           "SELECT substr(key, length(?1) + 1) AS name FROM run WHERE key LIKE ?1 || '%' "
           "ORDER BY (SELECT count(*) FROM verdicts WHERE device = name) DESC, rowid DESC",
           {std::string(kPeersPrefix)})) {
    devices.push_back(record[0].text());
  }
  return devices;
}

std::map<std::string, int64_t> RunReader::trial_verdicts(const std::string& device) {
  std::map<std::string, int64_t> counts;
  for (const Record& record :
       database_.query("SELECT detail FROM trials WHERE device = ?", {device})) {
    ++counts[std::string(kStatusNames[verdict_from_text(record[0].text()).status])];
  }
  return counts;
}

void RunReader::for_each_id(int64_t count, const std::function<void(int64_t)>& read) {
  for (int64_t first = 1; first <= count; first += kIdsUnderOneLock) {
    database_.query("BEGIN");
    for (int64_t id = first; id <= count && id < first + kIdsUnderOneLock; ++id) read(id);
    database_.query("COMMIT");
  }
}

}  // namespace hone
