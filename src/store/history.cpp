#include "store/history.h"

#include <algorithm>

namespace hone {
namespace {

std::optional<Candidate> first_of(std::vector<Candidate> candidates) {
  return candidates.empty() ? std::nullopt : std::optional(std::move(candidates.front()));
}

}  // namespace

std::vector<Candidate> History::candidates(const std::string& clauses, int64_t value) const {
  std::vector<Candidate> found;
  for (const Record& record :
       database_.query("SELECT id, origin, parent, call, idea, source, tuning, detail, island, "
                       "bottleneck, niche, profile FROM " +
                           clauses,
                       {device_, value})) {
    found.push_back({record[0].integer(), kOriginNames.parse(record[1].text()).value(),
                     record[2].as<int64_t>(), record[3].as<int64_t>(), record[4].text(),
                     record[5].text(), std::nullopt, record[6].as<std::string>()});
    if (const auto detail = record[7].as<std::string>())
      found.back().verdict = verdict_from_text(*detail);
    found.back().island = record[8].as<int64_t>();
    if (const auto bottleneck = kBottleneckNames.parse(record[9].text()))
      found.back().profile = {*bottleneck, record[10].text(), record[11].text()};
  }
  return found;
}

// SQLite keeps the order of the tables in a LEFT or CROSS JOIN, which decides the index.
constexpr const char* kByCandidate =
    "candidates LEFT JOIN verdicts ON candidate = id AND device = ?1 ";
constexpr const char* kByVerdict =
    "verdicts CROSS JOIN candidates ON candidate = id WHERE device = ?1 AND us IS NOT NULL ";

Candidate History::candidate(int64_t id) const {
  return candidates(std::string(kByCandidate) + "WHERE id = ?2", id).at(0);
}

std::optional<Candidate> History::start() const {
  auto first = first_of(candidates(std::string(kByCandidate) + "WHERE id = ?2", 1));
  return first && first->is_start() ? first : std::nullopt;
}

std::optional<Candidate> History::best() const { return first_of(leaders(1)); }

std::vector<Candidate> History::leaders(int64_t most) const {
  return candidates(std::string(kByVerdict) + "ORDER BY us, candidate LIMIT ?2", most);
}

std::optional<Candidate> History::best_untuned() const {
  return first_of(
      candidates(std::string(kByVerdict) +
                     "AND tuning IS NULL AND origin != 'tuner' ORDER BY us, candidate LIMIT ?2",
                 1));
}

std::optional<Candidate> History::last_rejected() const {
  return first_of(candidates(
      std::string(kByCandidate) + "WHERE +verdict != 'pass' ORDER BY id DESC LIMIT ?2", 1));
}

std::optional<Candidate> History::first_within(double us) const {
  // Repeats of a kernel share its time and may be thousands, so this steps from time to time.
  std::optional<int64_t> oldest;
  for (double reached = 0;;) {
    const auto next = database_.query(
        "SELECT us, candidate FROM verdicts WHERE device = ? AND us > ? AND us <= ? "
        "ORDER BY us, candidate LIMIT 1",
        {device_, reached, us});
    if (next.empty()) return oldest ? std::optional(candidate(*oldest)) : std::nullopt;
    reached = next[0][0].as<double>().value();
    oldest = std::min(oldest.value_or(INT64_MAX), next[0][1].integer());
  }
}

std::vector<int64_t> History::unprofiled() const {
  std::vector<int64_t> ids;
  for (const Record& record : database_.query(
           "SELECT candidate FROM verdicts WHERE device = ? AND niche IS NULL AND us IS NOT NULL",
           {device_})) {
    ids.push_back(record[0].integer());
  }
  std::sort(ids.begin(), ids.end());
  return ids;
}

std::vector<Elite> History::elites() const {
  std::vector<Elite> found;
  // Beside min(), SQLite takes the other columns from the row that has it.
  for (const Record& record :
       database_.query(std::string("SELECT id, min(us), niche, island FROM ") + kByVerdict +
                           "AND niche IS NOT NULL GROUP BY niche, island ORDER BY 2, 1",
                       {device_})) {
    found.push_back({record[0].integer(), record[1].as<double>().value_or(0), record[2].text(),
                     record[3].as<int64_t>()});
  }
  return found;
}

std::vector<Candidate> History::last_judged(int64_t most) const {
  auto found = candidates(
      "candidates CROSS JOIN verdicts ON candidate = id AND device = ?1 ORDER BY id DESC LIMIT ?2",
      most);
  std::reverse(found.begin(), found.end());
  return found;
}

std::vector<Candidate> History::candidates_of_round(int64_t round) const {
  return candidates(std::string(kByCandidate) +
                        "WHERE call IN (SELECT id FROM calls WHERE round = ?2) ORDER BY +id",
                    round);
}

int64_t History::passed_count() const {
  return database_.query("SELECT count(us) FROM verdicts WHERE device = ?", {device_})[0][0]
      .integer();
}

std::vector<int64_t> History::lineage(int64_t id) const {
  std::vector<int64_t> ids = {id};
  while (const auto parent = candidate(ids.back()).parent) ids.push_back(*parent);
  std::reverse(ids.begin(), ids.end());
  return ids;
}

int64_t History::founder(int64_t id) const {
  constexpr std::string_view kStatement =
      "WITH RECURSIVE line(id, parent, origin) AS ("
      "SELECT id, parent, origin FROM candidates WHERE id = ? UNION ALL "
      "SELECT c.id, c.parent, c.origin FROM line JOIN candidates AS c ON c.id = line.parent) "
      "SELECT min(id) FROM line WHERE origin = 'model'";
  return database_.query(kStatement, {id})[0][0].integer();
}

std::vector<ModelCall> History::calls(const std::string& clauses,
                                      const std::vector<Value>& values) const {
  std::vector<ModelCall> found;
  for (const Record& record : database_.query(
           "SELECT id, round, purpose, parent, prompt, problem, reply, ending, model, "
           "input_tokens, output_tokens, asked, island, shared_bytes, plans FROM calls " +
               clauses + " ORDER BY id",
           values)) {
    found.push_back({record[0].integer(), record[1].integer(),
                     kPurposeNames.parse(record[2].text()).value(), record[3].as<int64_t>(),
                     record[4].text(), std::nullopt, record[5].text(), record[11].integer(),
                     record[12].as<int64_t>(), record[13].integer(), record[14].integer()});
    if (const auto text = record[6].as<std::string>()) {
      found.back().reply =
          Completion{*text, kEndingNames.parse(record[7].text()).value(), record[8].text(),
                     record[9].as<int64_t>(), record[10].as<int64_t>()};
    }
  }
  return found;
}

ModelCall History::call(int64_t id) const { return calls("WHERE id = ?", {id}).at(0); }

std::vector<ModelCall> History::calls_of_round(int64_t round) const {
  return calls("WHERE round = ?", {round});
}

int64_t History::calls_about(int64_t id) const {
  return database_.query("SELECT count(*) FROM calls WHERE parent = ?", {id})[0][0].integer();
}

std::optional<int64_t> History::last_call_about(int64_t id, Purpose purpose) const {
  const auto found = database_.query("SELECT max(id) FROM calls WHERE parent = ? AND purpose = ?",
                                     {id, kPurposeNames[purpose]});
  return found[0][0].as<int64_t>();
}

std::vector<ModelCall> History::unanswered_calls() const {
  return calls("WHERE reply IS NULL", {});
}

}  // namespace hone
