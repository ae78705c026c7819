#include "store/run_store.h"

#include "store/run_tables.h"
#include "store/schema.h"

namespace hone {
namespace {

fs::path created(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw UsageError("cannot create " + folder.string() + ": " + error.message());
  return folder;
}

// Without the system's locks SQLite's lock is a folder, which outlives a process that is killed.
fs::path unlocked(const fs::path& database) {
  std::error_code ignored;
  fs::remove(database.string() + ".lock", ignored);
  return database;
}

}  // namespace

RunStore::RunStore(const fs::path& folder)
    : folder_(with_run(folder)),
      claim_(folder),
      database_(unlocked(folder / kDatabaseFile), [this] { claim_.stop_if_lost(); }) {
  check_schema(database_, folder / kDatabaseFile);
  for (const Record& record : database_.query(
           "SELECT asked, input_tokens, output_tokens FROM calls WHERE ending IS NOT NULL")) {
    count_reply(record[0].integer(), {.text = "",
                                      .input_tokens = record[1].as<int64_t>(),
                                      .output_tokens = record[2].as<int64_t>()});
  }
}

RunStore::RunStore(const fs::path& folder, const TaskFiles& files, const std::string& settings,
                   const std::optional<Candidate>& start)
    : folder_(created(folder)),
      claim_(folder),
      database_(unlocked(folder / kDatabaseFile), [this] { claim_.stop_if_lost(); }) {
  database_.transaction([&] {
    create_schema(database_);
    set_settings(settings);
    for (const auto& [name, content] : files) {
      database_.query("INSERT INTO task_files VALUES (?, ?)", {name, content});
    }
    if (start) add_candidate(*start);
  });
}

TaskFiles RunStore::task_files() { return stored_task_files(database_); }

std::optional<std::string> RunStore::get(const std::string& key) {
  return stored_value(database_, key);
}

void RunStore::set(const std::string& key, const std::string& value) {
  database_.query("INSERT OR REPLACE INTO run VALUES (?, ?)", {key, value});
}

void RunStore::insert_calls(const std::vector<ModelCall>& calls) {
  for (const ModelCall& call : calls) {
    database_.query(
        "INSERT INTO calls (round, purpose, parent, prompt, asked, island, shared_bytes, plans) "
        "VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        {call.round, kPurposeNames[call.purpose], call.parent, call.prompt, call.asked, call.island,
         call.shared_bytes, call.plans});
  }
}

void RunStore::add_calls(const std::vector<ModelCall>& calls) {
  database_.transaction([&] { insert_calls(calls); });
}

void RunStore::add_reply(const ModelCall& call, const Completion& reply, const Yield& yield) {
  database_.transaction([&] {
    database_.query(
        "UPDATE calls SET reply = ?, ending = ?, model = ?, input_tokens = ?, output_tokens = ?, "
        "problem = ?, asked = ? WHERE id = ?",
        {reply.text, kEndingNames[reply.ending], reply.model, reply.input_tokens,
         reply.output_tokens, yield.problem, call.asked, call.id});
    if (yield.candidate) add_candidate(*yield.candidate);
    insert_calls(yield.calls);
  });
  count_reply(call.asked, reply);
}

void RunStore::count_reply(int64_t asked, const Completion& reply) {
  const std::lock_guard lock(usage_mutex_);
  usage_.add(reply);
  usage_by_model_[asked].add(reply);
}

std::map<int64_t, Usage> RunStore::usage_by_model() {
  const std::lock_guard lock(usage_mutex_);
  return usage_by_model_;
}

Usage RunStore::usage() {
  const std::lock_guard lock(usage_mutex_);
  return usage_;
}

int64_t RunStore::add_candidate(const Candidate& candidate) {
  database_.query(
      "INSERT INTO candidates (origin, parent, call, idea, source, island) VALUES (?, ?, ?, ?, ?, "
      "?)",
      {kOriginNames[candidate.origin], candidate.parent, candidate.call, candidate.idea,
       candidate.source, candidate.island});
  return database_.query("SELECT last_insert_rowid()")[0][0].integer();
}

void RunStore::set_verdict(int64_t candidate, const std::string& device, const Verdict& verdict) {
  database_.query(
      "INSERT INTO verdicts (candidate, device, verdict, us, detail) VALUES (?1, ?2, ?3, ?4, ?5) "
      "ON CONFLICT (candidate, device) DO UPDATE SET verdict = ?3, us = ?4, detail = ?5",
      {candidate, device, kStatusNames[verdict.status],
       verdict.passed() ? Value(verdict.score_us()) : Value(), to_text(verdict)});
}

void RunStore::set_tuning(int64_t candidate, const std::string& device, const std::string& tuning) {
  database_.query("UPDATE verdicts SET tuning = ? WHERE candidate = ? AND device = ?",
                  {tuning, candidate, device});
}

void RunStore::set_profile(int64_t candidate, const std::string& device,
                           const ProfileNote& profile) {
  database_.query(
      "UPDATE verdicts SET bottleneck = ?, niche = ?, profile = ? WHERE candidate = ? AND device = "
      "?",
      {kBottleneckNames[profile.bottleneck], profile.niche, profile.text, candidate, device});
}

void RunStore::add_trial(int64_t candidate, const std::string& device, const std::string& setting,
                         const Verdict& verdict) {
  database_.query("INSERT OR REPLACE INTO trials VALUES (?, ?, ?, ?)",
                  {candidate, device, setting, to_text(verdict)});
}

std::map<std::string, Verdict> RunStore::trials(int64_t candidate, const std::string& device) {
  std::map<std::string, Verdict> trials;
  for (const Record& record :
       database_.query("SELECT setting, detail FROM trials WHERE candidate = ? AND device = ?",
                       {candidate, device})) {
    trials[record[0].text()] = verdict_from_text(record[1].text());
  }
  return trials;
}

int64_t RunStore::trial_count() {
  return database_.query("SELECT count(*) FROM trials")[0][0].integer();
}

}  // namespace hone
