#pragma once

#include "evaluator/evaluator.h"

namespace hone {

std::unique_ptr<Evaluator> make_project_evaluator(const Task& task, Machine& machine,
                                                  Progress& progress);

}  // namespace hone
