#pragma once

#include <string>
#include <vector>

#include "judge/evaluation.h"

namespace hone {

// One line of JSON, as docs/commands.md describes it. `extra` is the text of an object whose keys
// are added.
std::string result_json(const Task& task, const Evaluation& evaluation,
                        const std::string& extra = "{}");

// A verdict in words, a table of the timed cases, and the notes.
std::string result_text(const Task& task, const Evaluation& evaluation);

struct Benched {
  Task task;
  std::vector<Evaluation> kernels = {};  // the best, then those of `also_bench`
};

// The best's line, with the others inside it.
std::string bench_json(const Benched& result);

// One table for many tasks.
std::string bench_table(const std::vector<Benched>& results);

}  // namespace hone
