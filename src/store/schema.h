#pragma once

#include "store/database.h"

namespace hone {

// Brings an empty database to the current schema.
void create_schema(Database& database);
// Refuses a file that is no run, or that a later hone wrote. Brings an earlier one up to date.
void check_schema(Database& database, const fs::path& path);

}  // namespace hone
