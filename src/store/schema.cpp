#include "store/schema.h"

#include <fmt/format.h>

namespace hone {
namespace {

constexpr int64_t kApplicationId = 0x686F6E65;  // "hone"

// Version 1. `device` is a card model and a timer. Times are only ever compared within one.
constexpr std::string_view kTables = R"sql(
CREATE TABLE run (key TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE task_files (name TEXT PRIMARY KEY, content TEXT NOT NULL);
CREATE TABLE calls (
  id INTEGER PRIMARY KEY,
  round INTEGER NOT NULL,
  purpose TEXT NOT NULL,
  parent INTEGER REFERENCES candidates,
  prompt TEXT NOT NULL,
  reply TEXT,  -- NULL while it is awaited
  ending TEXT,
  model TEXT,
  input_tokens INTEGER,
  output_tokens INTEGER,
  problem TEXT NOT NULL DEFAULT ''  -- why the reply gave no candidate
);
CREATE TABLE candidates (
  id INTEGER PRIMARY KEY,
  origin TEXT NOT NULL,
  parent INTEGER REFERENCES candidates,
  call INTEGER REFERENCES calls,
  idea TEXT NOT NULL,
  source TEXT NOT NULL
);
CREATE TABLE verdicts (
  candidate INTEGER NOT NULL REFERENCES candidates,
  device TEXT NOT NULL,
  verdict TEXT NOT NULL,
  us REAL,  -- the geometric mean over the timed cases
  detail TEXT NOT NULL,  -- JSON
  tuning TEXT,  -- what the tuner found; NULL until it has been
  PRIMARY KEY (candidate, device)
);
CREATE TABLE trials (
  candidate INTEGER NOT NULL REFERENCES candidates,
  device TEXT NOT NULL,
  setting TEXT NOT NULL,
  detail TEXT NOT NULL,
  PRIMARY KEY (candidate, device, setting)
);
)sql";

// Each leads to the next version. A new run takes them too, so there is one way to each table.
constexpr std::array kMigrations = {R"sql(
ALTER TABLE calls ADD COLUMN asked INTEGER NOT NULL DEFAULT 0;
ALTER TABLE calls ADD COLUMN island INTEGER;
ALTER TABLE calls ADD COLUMN shared_bytes INTEGER NOT NULL DEFAULT 0;
ALTER TABLE calls ADD COLUMN plans INTEGER NOT NULL DEFAULT 0;
ALTER TABLE candidates ADD COLUMN island INTEGER;
ALTER TABLE verdicts ADD COLUMN bottleneck TEXT;
ALTER TABLE verdicts ADD COLUMN niche TEXT;
ALTER TABLE verdicts ADD COLUMN profile TEXT;
)sql"};
constexpr auto kSchemaVersion = static_cast<int64_t>(kMigrations.size()) + 1;

// They hold no data of their own, so they are no part of the version.
constexpr const char* kIndexes = R"sql(
CREATE INDEX IF NOT EXISTS ranking ON verdicts (device, us, candidate) WHERE us IS NOT NULL;
CREATE INDEX IF NOT EXISTS untuned ON verdicts (device, tuning, us, candidate) WHERE us IS NOT NULL AND tuning IS NULL;
CREATE INDEX IF NOT EXISTS rounds ON calls (round);
CREATE INDEX IF NOT EXISTS unanswered ON calls (id) WHERE reply IS NULL;
CREATE INDEX IF NOT EXISTS replies ON candidates (call);
CREATE INDEX IF NOT EXISTS children ON calls (parent, purpose);
CREATE INDEX IF NOT EXISTS niches ON verdicts (device, niche, us, candidate) WHERE us IS NOT NULL;
)sql";

void migrate(Database& database, int64_t version) {
  for (; version < kSchemaVersion; ++version) {
    database.run_script(
        fmt::format("{} PRAGMA user_version = {};", kMigrations.at(version - 1), version + 1));
  }
  database.run_script(kIndexes);
}

}  // namespace

void create_schema(Database& database) {
  database.run_script(fmt::format("PRAGMA application_id = {}; {}", kApplicationId, kTables));
  migrate(database, 1);
}

void check_schema(Database& database, const fs::path& path) {
  if (database.query("PRAGMA application_id")[0][0].integer() != kApplicationId) {
    throw UsageError(path.string() + " is not a hone run; delete it to start one there");
  }
  const int64_t version = database.query("PRAGMA user_version")[0][0].integer();
  if (version < 1 || version > kSchemaVersion) {
    throw UsageError(
        fmt::format("{} has schema version {} and this hone reads up to {}; upgrade hone",
                    path.string(), version, kSchemaVersion));
  }
  database.transaction([&] { migrate(database, version); });
}

}  // namespace hone
