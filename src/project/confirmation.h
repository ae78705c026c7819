#pragma once

#include "judge/evaluation.h"
#include "project/project_judge.h"

namespace hone {

// What a verdict on the searched inputs rests on.
Evaluation evaluate_program(const ProjectJudge& judge, const std::string& name,
                            const Verdict& verdict, const Peers& peers);

// Checks a candidate that has passed on every input, runs the sanitizers, and then times the whole
// program against the start's by the wall clock: in paired blocks, with nothing injected.
Evaluation confirm_program(ProjectJudge& judge, const std::string& name, const std::string& source,
                           const Verdict& verdict, const std::string& start, const Peers& peers,
                           Progress& progress);

// What is not compared on any of the first `runs` inputs, each with the reason.
std::vector<std::string> masks_of(const Study& study, size_t runs);

}  // namespace hone
