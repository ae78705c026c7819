#pragma once

#include "judge/exam.h"

namespace hone {

// The test of the test. Hands in the answers of kernels that do no work (nothing, zeros, a copy of
// an input, the previous answer) and one with a wrong last element. Returns a sentence for each
// that differs from the right answer and is accepted all the same.
std::vector<std::string> find_weaknesses(const Task& task, Exam& exam);

}  // namespace hone
