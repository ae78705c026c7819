#include "store/run_store.h"

#include "store/schema.h"

namespace hone {
namespace {

FileLock lock_folder(const fs::path& folder) {
  auto lock = FileLock::try_acquire(folder / ".lock");
  if (!lock) throw UsageError("another hone is working in " + folder.string() + "; let it finish");
  return std::move(*lock);
}

fs::path with_run(const fs::path& folder) {
  if (!RunStore::exists_in(folder)) {
    throw UsageError(folder.string() + " holds no run.db: name the --out folder of a run");
  }
  return folder;
}

fs::path created(const fs::path& folder) {
  std::error_code error;
  fs::create_directories(folder, error);
  if (error) throw UsageError("cannot create " + folder.string() + ": " + error.message());
  return folder;
}

}  // namespace

RunStore::RunStore(const fs::path& folder)
    : folder_(with_run(folder)), lock_(lock_folder(folder)), database_(folder / "run.db") {
  check_schema(database_, folder / "run.db");
  for (const Record& record :
       database_.query("SELECT input_tokens, output_tokens FROM calls WHERE ending IS NOT NULL")) {
    count_reply(record[0].as<int64_t>(), record[1].as<int64_t>());
  }
}

RunStore::RunStore(const fs::path& folder, const TaskFiles& files, const std::string& settings,
                   const std::optional<Candidate>& start)
    : folder_(created(folder)), lock_(lock_folder(folder)), database_(folder / "run.db") {
  database_.transaction([&] {
    create_schema(database_);
    set_settings(settings);
    for (const auto& [name, content] : files) {
      database_.query("INSERT INTO task_files VALUES (?, ?)", {name, content});
    }
    if (start) add_candidate(*start);
  });
}

TaskFiles RunStore::task_files() {
  TaskFiles files;
  for (const Record& record : database_.query("SELECT name, content FROM task_files")) {
    files[record[0].text()] = record[1].text();
  }
  return files;
}

std::optional<std::string> RunStore::get(const std::string& key) {
  const auto records = database_.query("SELECT value FROM run WHERE key = ?", {key});
  return records.empty() ? std::nullopt : records[0][0].as<std::string>();
}

void RunStore::set(const std::string& key, const std::string& value) {
  database_.query("INSERT OR REPLACE INTO run VALUES (?, ?)", {key, value});
}

void RunStore::add_calls(const std::vector<ModelCall>& calls) {
  database_.transaction([&] {
    for (const ModelCall& call : calls) {
      database_.query("INSERT INTO calls (round, purpose, parent, prompt) VALUES (?, ?, ?, ?)",
                      {call.round, kPurposeNames[call.purpose], call.parent, call.prompt});
    }
  });
}

void RunStore::add_reply(int64_t call, const Completion& reply,
                         const Result<Candidate>& candidate) {
  database_.transaction([&] {
    database_.query(
        "UPDATE calls SET reply = ?, ending = ?, model = ?, input_tokens = ?, output_tokens = ?, "
        "problem = ? WHERE id = ?",
        {reply.text, kEndingNames[reply.ending], reply.model, reply.input_tokens,
         reply.output_tokens, candidate ? std::string() : candidate.error(), call});
    if (candidate) add_candidate(*candidate);
  });
  count_reply(reply.input_tokens, reply.output_tokens);
}

void RunStore::count_reply(std::optional<int64_t> input_tokens,
                           std::optional<int64_t> output_tokens) {
  const auto add = [](std::optional<int64_t>& total, std::optional<int64_t> part) {
    total = total && part ? std::optional(*total + *part) : std::nullopt;
  };
  const std::lock_guard lock(usage_mutex_);
  ++usage_.calls;
  add(usage_.input_tokens, input_tokens);
  add(usage_.output_tokens, output_tokens);
}

Usage RunStore::usage() {
  const std::lock_guard lock(usage_mutex_);
  return usage_;
}

int64_t RunStore::add_candidate(const Candidate& candidate) {
  database_.query(
      "INSERT INTO candidates (origin, parent, call, idea, source) VALUES (?, ?, ?, ?, ?)",
      {kOriginNames[candidate.origin], candidate.parent, candidate.call, candidate.idea,
       candidate.source});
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
