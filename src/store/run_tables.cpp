#include "store/run_tables.h"

namespace hone {

fs::path with_run(const fs::path& folder) {
  if (!fs::is_regular_file(folder / kDatabaseFile))
    throw UsageError(folder.string() + " holds no run.db: name the --out folder of a run");
  return folder;
}

std::optional<std::string> stored_value(Database& database, const std::string& key) {
  const auto records = database.query("SELECT value FROM run WHERE key = ?", {key});
  return records.empty() ? std::nullopt : records[0][0].as<std::string>();
}

TaskFiles stored_task_files(Database& database) {
  TaskFiles files;
  for (const Record& record : database.query("SELECT name, content FROM task_files"))
    files[record[0].text()] = record[1].text();
  return files;
}

}  // namespace hone
