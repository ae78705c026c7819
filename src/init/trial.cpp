#include "init/trial.h"

#include <fmt/format.h>

#include <cmath>

#include "compile/fortran.h"
#include "judge/judge.h"
#include "judge/shapes.h"
#include "task/case.h"
#include "util/text.h"

namespace hone {
namespace {

// So that a command gives the same answer twice.
constexpr uint64_t kSeed = 1;
// Half of the standard normal inputs are negative, and a root of each is NaN.
constexpr double kMostShareOfNan = 0.25;

using Notes = std::vector<std::string>;

void refuse_unbuildable(const Task& task, Facilities& facilities) {
  std::string file = task.reference_file;
  std::string errors = facilities.reference_errors(task);
  if (const std::string* start = task.kernel_file("kernel"); start != nullptr && errors.empty()) {
    file = "kernel" + task.kernel_extension();
    errors = facilities.kernel_errors(task, *start);
  }
  if (errors.empty()) return;
  const char* cure = contains(errors, "undefined reference")
                         ? "\nAdd the file that defines it with --with FILE."
                     : contains(errors, "No such file") ? "\nGive its folder with -I."
                                                        : "";
  throw Unbuildable(fmt::format("{} does not build:\n{}{}", file, trim(errors), cure));
}

Task on_cpu(Task task) {
  if (task.target == Target::cpu) return task;
  task.target = Target::cpu;
  task.libraries.clear();
  if (!reference_uses_for_each(task) && !has_python_reference(task)) return task;
  // Its timed cases were chosen for a reference that runs on the GPU.
  const std::vector<Case> small = secret_cases(task, kSeed);
  if (small.empty()) return task;
  Case largest = *std::max_element(small.begin(), small.end(), [&](const Case& a, const Case& b) {
    return total_elements(task, a) < total_elements(task, b);
  });
  largest.input_kind = task.timed.front().input_kind;
  task.timed = {largest};
  return task;
}

void look_at_answers(const Task& task, const Question& question, Notes& notes) {
  const Tensors& answer = question.samples.front().oracle;
  for (const Array& array : answer.layout.arrays) {
    size_t nans = 0;
    size_t infinities = 0;
    size_t zeros = 0;
    for (size_t i = 0; i < array.count; ++i) {
      const double value = value_at(array, answer.data(), i);
      nans += std::isnan(value) ? 1 : 0;
      infinities += std::isinf(value) ? 1 : 0;
      zeros += value == 0 ? 1 : 0;
    }
    const std::string& name = task.arguments[array.argument].name;
    const auto count = static_cast<double>(array.count);
    const auto bad = static_cast<double>(nans + infinities);
    if (array.count == 0) continue;
    if (static_cast<double>(nans) > kMostShareOfNan * count || bad == count) {
      throw UsageError(fmt::format(
          "{:.0f}% of `{}` is NaN or infinite at {}, and that checks nothing. Give the inputs the "
          "ranges that they have in use (--range NAME=LOWEST,HIGHEST, or `range` in task.toml), or "
          "real data (--data NAME=FILE.npy)",
          100 * bad / count, name, describe(task, question)));
    }
    if (nans > 0 || zeros == array.count) {
      notes.push_back(fmt::format("`{}` {} at {}: see that the inputs' ranges are those in use",
                                  name, nans > 0 ? "holds some NaN" : "is all zeros",
                                  describe(task, question)));
    }
  }
}

// A kernel's arrays are fenced and read-only, and the reference's are not. So this shows a shape
// that is too small, an input that is written, and state that outlives a call.
void judge_as_kernel(Judge& judge, Notes& notes) {
  const Task& task = judge.task();
  Submission submission{Author::vendor};
  for (const ElementType precision : task.precisions) {
    if (!is_one_of(precision, reference_forms(task))) return;
    submission.builds.push_back(
        judge.machine().builder().start(Facilities::reference_recipe(task, precision)));
  }
  const Verdict verdict = judge.judge(submission);
  if (verdict.passed()) return;
  if (contains(verdict.reason, "relative RMS error")) {
    notes.push_back("the reference itself, at the task's precision, is outside the tolerance " +
                    verdict.reason);
    return;
  }
  throw UsageError(fmt::format(
      "the reference does not keep to the task's shapes and roles, or keeps state between calls: "
      "{}\nSee to the shapes, the roles and the domain (--shape, --role, --domain, --require)",
      verdict.reason));
}

void judge_start(Judge& judge, const std::string& start, Notes& notes) {
  const Verdict verdict = judge.judge(judge.submit(start));
  if (verdict.passed()) {
    notes.push_back("the start passes, in " + format_microseconds(verdict.score_us()));
    return;
  }
  throw UsageError(fmt::format(
      "the start is rejected as {}: {}\nIf it is right only for some sizes or values, say so "
      "(--domain, --require, --range). If only its rounding differs, give a --tolerance or "
      "--own-precision",
      kStatusNames[verdict.status], verdict.reason));
}

Notes examine(const Task& task, Machine& machine, Progress& progress) {
  Judge judge(task, machine, progress, kSeed);
  Notes notes;
  for (const Question& question : judge.exam().timed()) look_at_answers(task, question, notes);
  if (!judge.weaknesses().empty()) {
    throw UsageError(join(judge.weaknesses(), "\n") +
                     "\nTighten the tolerance, or give the inputs ranges on which the answer is "
                     "finite and varies");
  }
  notes.push_back(
      fmt::format("the reference ran at {} cases on {}, and the test of the test found no weakness",
                  judge.exam().all_questions().size(),
                  task.target == Target::cpu ? "the CPU" : machine.facts().name));
  if (const std::string* start = task.kernel_file("kernel")) {
    progress.step(task.name + ": judging the start");
    judge_start(judge, *start, notes);
  } else if (task.target == Target::cpu && !has_python_reference(task)) {
    progress.step(task.name + ": checking the shapes");
    judge_as_kernel(judge, notes);
  }
  return notes;
}

}  // namespace

std::vector<std::string> try_task(const Task& task, Facilities& facilities, Progress& progress) {
  progress.step(task.name + ": building");
  if (has_fortran_reference(task) && !find_gfortran()) try {
      compiled_fortran_reference(task);
    } catch (const MachineError& error) {
      return {std::string("nothing was built or run: ") + error.what()};
    }
  refuse_unbuildable(task, facilities);
  const bool needs_gpu = task.reference_file.ends_with(".cu");
  const bool has_start = task.kernel_file("kernel") != nullptr;
  const bool prefers_gpu =
      needs_gpu || has_start || has_python_reference(task) || reference_uses_for_each(task);
  if (task.target == Target::cuda && prefers_gpu && facilities.gpu() != nullptr)
    return examine(task, *facilities.gpu(), progress);
  Notes notes = needs_gpu ? Notes() : examine(on_cpu(task), facilities.cpu(), progress);
  if (task.target == Target::cuda && (needs_gpu || has_start)) {
    notes.push_back(
        fmt::format("the CUDA code was {}. On a machine with a GPU, `hone init FOLDER` runs it",
                    facilities.has_nvcc() ? "built but not run, since no GPU can be used here"
                                          : "neither built nor run, since there is no nvcc here"));
  }
  return notes;
}

}  // namespace hone
