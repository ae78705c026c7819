#pragma once

#include <string>

#include "judge/evaluation.h"
#include "util/json.h"

namespace hone {

// As docs/commands.md describes it.
OrderedJson evaluation_json(const Task& task, const Evaluation& evaluation);

// The same as one line. `extra` is the text of an object whose keys are added.
std::string result_json(const Task& task, const Evaluation& evaluation,
                        const std::string& extra = "{}");

// A verdict in words, a table of the timed cases, and the notes.
std::string result_text(const Task& task, const Evaluation& evaluation);

}  // namespace hone
