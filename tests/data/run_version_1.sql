-- A run in schema version 1 that waits for its second reply, with its prompts cut short.
PRAGMA application_id = 1752133221;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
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
INSERT INTO "calls" VALUES(1,1,'improve',1,'You are writing the fastest correct C++ kernel for one task on one device. A judge compile','Idea: nap less.
```cpp
#include <unistd.h>

constexpr int kNap = 1000;

extern "C" void run(const real* x, real* y, int64_t n, void* /*workspace*/) {
  if (kNap > 0) usleep(kNap);
  for (int64_t i = 0; i < n; ++i) y[i] = x[n - 1 - i];
}
```
','complete','inbox',NULL,NULL,'');
INSERT INTO "calls" VALUES(2,2,'improve',2,'You are writing the fastest correct C++ kernel for one task on one device. A judge compile',NULL,NULL,NULL,NULL,NULL,'');
CREATE TABLE candidates (
  id INTEGER PRIMARY KEY,
  origin TEXT NOT NULL,
  parent INTEGER REFERENCES candidates,
  call INTEGER REFERENCES calls,
  idea TEXT NOT NULL,
  source TEXT NOT NULL
);
INSERT INTO "candidates" VALUES(1,'start',NULL,NULL,'','#include <unistd.h>

constexpr int kNap = 3000;

extern "C" void run(const real* x, real* y, int64_t n, void* /*workspace*/) {
  if (kNap > 0) usleep(kNap);
  for (int64_t i = 0; i < n; ++i) y[i] = x[n - 1 - i];
}
');
INSERT INTO "candidates" VALUES(2,'model',1,1,'nap less.','#include <unistd.h>

constexpr int kNap = 1000;

extern "C" void run(const real* x, real* y, int64_t n, void* /*workspace*/) {
  if (kNap > 0) usleep(kNap);
  for (int64_t i = 0; i < n; ++i) y[i] = x[n - 1 - i];
}
');
CREATE TABLE run (key TEXT PRIMARY KEY, value TEXT NOT NULL);
INSERT INTO "run" VALUES('peers on AMD EPYC, 2 cores, wall clock','{"floors_us":[1.9139999999999997],"start":{"measurements":[{"rel_error":0.0,"us":3124.217}],"reason":"","resources":"","verdict":"pass"},"vendor":null}');
INSERT INTO "run" VALUES('settings','{"max_calls":2,"max_minutes":null,"max_usd":null,"model":{"base_url":"","idle_seconds":600.0,"max_tokens":null,"name":"inbox","temperature":null},"precision":"","price_in":null,"price_out":null,"prompts":{},"seed":2183619774590975,"strategy":"refine","timer":"cupti","tune_budget":null,"width":1}');
INSERT INTO "run" VALUES('minutes','0.009355928816666666');
CREATE TABLE task_files (name TEXT PRIMARY KEY, content TEXT NOT NULL);
INSERT INTO "task_files" VALUES('kernel.cpp','#include <unistd.h>

constexpr int kNap = 3000;

extern "C" void run(const real* x, real* y, int64_t n, void* /*workspace*/) {
  if (kNap > 0) usleep(kNap);
  for (int64_t i = 0; i < n; ++i) y[i] = x[n - 1 - i];
}
');
INSERT INTO "task_files" VALUES('reference.cpp','extern "C" void reference(const real* x, real* y, int64_t n) {
  for (int64_t i = 0; i < n; ++i) y[i] = x[n - 1 - i];
}
');
INSERT INTO "task_files" VALUES('task.toml','name = "sleepy"
description = "y is x in reverse. The start naps, so that a test''s gains dwarf any machine''s noise."
target = "cpu"
args = [
  { name = "x", role = "in", type = "real", shape = ["n"] },
  { name = "y", role = "out", type = "real", shape = ["n"] },
  { name = "n", type = "i64" },
]
domain = { n = [1, 5000] }
timed = [{ n = 4096 }]
');
CREATE TABLE trials (
  candidate INTEGER NOT NULL REFERENCES candidates,
  device TEXT NOT NULL,
  setting TEXT NOT NULL,
  detail TEXT NOT NULL,
  PRIMARY KEY (candidate, device, setting)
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
INSERT INTO "verdicts" VALUES(1,'AMD EPYC, 2 cores, wall clock','pass',3.12421699999999873402e+03,'{"measurements":[{"rel_error":0.0,"us":3124.217}],"reason":"","resources":"","verdict":"pass"}','It has no knobs to tune.');
INSERT INTO "verdicts" VALUES(2,'AMD EPYC, 2 cores, wall clock','pass',1.0847855000000004111e+03,'{"measurements":[{"rel_error":0.0,"us":1084.7855}],"reason":"","resources":"","verdict":"pass"}','It has no knobs to tune.');
CREATE INDEX ranking ON verdicts (device, us, candidate) WHERE us IS NOT NULL;
CREATE INDEX untuned ON verdicts (device, tuning, us, candidate) WHERE us IS NOT NULL AND tuning IS NULL;
CREATE INDEX rounds ON calls (round);
CREATE INDEX unanswered ON calls (id) WHERE reply IS NULL;
CREATE INDEX replies ON candidates (call);
COMMIT;
