#include "judge/eager.h"

#include "compile/recipes.h"
#include "judge/python_reference.h"

namespace hone {

bool is_timed_against_eager(const Task& task) {
  return has_python_reference(task) && task.kernel_file("vendor") == nullptr;
}

Verdict time_eager_pytorch(Exam& exam) {
  PythonReference& python = exam.code().python();
  Verdict verdict{Status::pass};
  for (const Question& question : exam.timed()) {
    const auto time = python.time_eagerly(question.at, question.samples.front().inputs);
    if (!time) {
      verdict = {Status::crash, time.error()};
      break;
    }
    verdict.measurements.push_back({time->us});
    verdict.resources = time->method;
  }
  python.release_device();
  return verdict;
}

}  // namespace hone
