#pragma once

// What a RunStore and a RunReader read alike.

#include "store/database.h"
#include "task/task.h"

namespace hone {

constexpr const char* kDatabaseFile = "run.db";
// Before a device's name, it is the key of the peers that were measured there.
constexpr const char* kPeersPrefix = "peers on ";

// Returns the folder, or refuses one that holds no run.
fs::path with_run(const fs::path& folder);

std::optional<std::string> stored_value(Database& database, const std::string& key);
TaskFiles stored_task_files(Database& database);

}  // namespace hone
