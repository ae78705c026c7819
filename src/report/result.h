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

// One table for many tasks.
std::string bench_table(const std::vector<std::pair<Task, Evaluation>>& results);

}  // namespace hone
