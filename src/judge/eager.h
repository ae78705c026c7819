#pragma once

#include "judge/exam.h"

namespace hone {

// The vendor time of a task whose reference is in Python and that has no vendor.cu.
bool is_timed_against_eager(const Task& task);

// The verdict's `resources` says how it was timed, and so is stored with a run's peers.
Verdict time_eager_pytorch(Exam& exam);

}  // namespace hone
