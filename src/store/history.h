#pragma once

#include "store/database.h"
#include "store/records.h"

namespace hone {

// The fastest kernel of one niche on one island.
struct Elite {
  int64_t id = 0;
  double us = 0;
  std::string niche;
  std::optional<int64_t> island;
};

// A run as it stands, on one device. It is a view of the store, and each question goes through an
// index, so a long run costs no more time or memory for a step than a short one.
class History {
 public:
  History(Database& database, std::string device)
      : database_(database), device_(std::move(device)) {}

  // Ids count from 1.
  int64_t candidate_count() const { return number("SELECT max(id) FROM candidates"); }
  int64_t call_count() const { return number("SELECT max(id) FROM calls"); }
  int64_t last_round() const { return number("SELECT max(round) FROM calls"); }
  int64_t passed_count() const;

  Candidate candidate(int64_t id) const;
  std::optional<Candidate> start() const;
  std::optional<Candidate> best() const;
  // Of those that passed, fastest first.
  std::vector<Candidate> leaders(int64_t most) const;
  std::optional<Candidate> best_untuned() const;
  std::optional<Candidate> last_rejected() const;
  // The oldest of those that take at most this long.
  std::optional<Candidate> first_within(double us) const;
  std::vector<int64_t> unprofiled() const;
  // Of the profiled ones, fastest first.
  std::vector<Elite> elites() const;
  // These three give the oldest first.
  std::vector<Candidate> last_judged(int64_t most) const;
  std::vector<Candidate> candidates_of_round(int64_t round) const;
  std::vector<int64_t> lineage(int64_t id) const;
  // The first model-written kernel of its lineage; 0 if there is none.
  int64_t founder(int64_t id) const;

  ModelCall call(int64_t id) const;
  std::vector<ModelCall> calls_of_round(int64_t round) const;
  std::vector<ModelCall> unanswered_calls() const;
  // How many calls had this parent.
  int64_t calls_about(int64_t id) const;
  std::optional<int64_t> last_call_about(int64_t id, Purpose purpose) const;

 private:
  int64_t number(std::string_view statement) const {
    return database_.query(statement)[0][0].integer();
  }
  // In `clauses`, ?1 is the device and ?2 is `value`.
  std::vector<Candidate> candidates(const std::string& clauses, int64_t value) const;
  std::vector<ModelCall> calls(const std::string& clauses, const std::vector<Value>& values) const;

  Database& database_;
  std::string device_;
};

}  // namespace hone
