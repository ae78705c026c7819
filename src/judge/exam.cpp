#include "judge/exam.h"

#include <fmt/format.h>

#include <cmath>
#include <limits>
#include <unordered_set>

#include "judge/shapes.h"
#include "task/case.h"
#include "util/random.h"
#include "util/text.h"

namespace hone {
namespace {

// An output with few elements is calibrated on further samples, which no kernel sees.
constexpr size_t kCalibrationElements = 64;
constexpr size_t kMostSamples = 8;
constexpr size_t kTracedValues = 1024;

double magnitude_at(const Array& array, const Tensors& tensors, size_t index) {
  double value = 0;
  load_values(array.type, tensors.data() + array.offset_of(index), 1, &value);
  return std::abs(value);
}

// True if the values, up to sign, are whole numbers or stand among the inputs.
bool is_selection(const Array& output, const Sample& sample, const Case& at) {
  std::unordered_set<double> unexplained;
  for (size_t i = 0; i < output.count; i += output.count / kTracedValues + 1) {
    const double value = magnitude_at(output, sample.oracle, i);
    if (std::isfinite(value) && value != std::floor(value)) unexplained.insert(value);
  }
  for (const auto& [name, value] : at.floats) unexplained.erase(std::abs(value));
  for (const Array& input : sample.inputs.layout.arrays) {
    for (size_t i = 0; i < input.count && !unexplained.empty(); ++i) {
      unexplained.erase(magnitude_at(input, sample.inputs, i));
    }
  }
  return unexplained.empty();
}

// Kernel and oracle must be given the same number.
Case with_rounded_scalars(const Task& task, Case at, ElementType precision) {
  for (const Argument& argument : task.arguments) {
    if (argument.is_array() || !is_float(argument.type)) continue;
    at.floats[argument.name] =
        round_to(resolve(argument.type, precision), at.floats[argument.name]);
  }
  return at;
}

void refuse_if_too_large(const Task& task) {
  double kept = 0;
  double largest = 0;
  for (const Case& at : task.timed) {
    const auto wide = static_cast<double>(total_elements(task, at) * sizeof(double));
    kept += wide * Exam::kSamples * static_cast<double>(task.precisions.size());
    largest = std::max(largest, wide);
  }
  const double needed = kept + 2 * largest;
  const auto present = static_cast<double>(physical_memory_bytes());
  if (needed <= present) return;
  throw MachineError(fmt::format(
      "the timed cases of {} need about {:.1f} GB of host memory with their f64 answers, and this "
      "machine has {:.1f} GB; time smaller cases",
      task.name, needed / 1e9, present / 1e9));
}

}  // namespace

// What all questions at one precision show about one output.
struct Exam::Evidence {
  bool saw_error = false;
  bool only_selects = true;
  size_t traced = 0;
};

Exam::Exam(const Task& task, Machine& machine, uint64_t seed) : task_(task), code_(task, machine) {
  refuse_if_too_large(task);
  for (size_t i = 0; i < task.precisions.size(); ++i) add_questions(i, derive_seed(seed, i));
  code_.release_device();
  if (secret_.empty()) {
    notes_.emplace_back("only the timed cases were checked: no small case was found in the domain");
  }
}

std::vector<const Question*> Exam::questions_at(size_t precision_index) const {
  std::vector<const Question*> found;
  for (const auto* questions : {&secret_, &timed_}) {
    for (const Question& question : *questions) {
      if (question.precision_index == precision_index) found.push_back(&question);
    }
  }
  return found;
}

void Exam::add_questions(size_t precision_index, uint64_t seed) {
  const ElementType precision = task_.precisions[precision_index];
  std::vector<Case> cases = secret_cases(task_, seed);
  const size_t secret_count = cases.size();
  cases.insert(cases.end(), task_.timed.begin(), task_.timed.end());

  std::vector<Question> questions;
  std::vector<std::vector<Calibration>> calibrations;
  std::vector<Evidence> evidence(task_.arguments.size());
  for (const Case& at : cases) {
    questions.push_back({with_rounded_scalars(task_, at, precision), precision_index, precision,
                         Layout(task_, at, precision, Side::outputs)});
    calibrations.push_back(fill(questions.back(), derive_seed(seed, questions.size()), evidence));
  }

  for (size_t q = 0; q < questions.size(); ++q) {
    Question& question = questions[q];
    for (size_t i = 0; i < question.outputs.arrays.size(); ++i) {
      const Array& output = question.outputs.arrays[i];
      const Argument& argument = task_.arguments[output.argument];
      const Evidence& seen = evidence[output.argument];
      const Calibration& calibration = calibrations[q][i];
      if (!is_float(output.type) || (!argument.tolerance && !seen.saw_error && seen.only_selects)) {
        question.tolerances.emplace_back();
      } else if (argument.tolerance || !seen.saw_error) {
        question.tolerances.push_back(calibration.fixed(argument.tolerance));
        if (q > 0 || code_.has_check()) continue;
        notes_.push_back(fmt::format(
            "the tolerance of `{}` in {} is not calibrated: {}", argument.name,
            kTypeNames[precision],
            argument.tolerance
                ? fmt::format("the task states {}", *argument.tolerance)
                : "the reference is no more accurate with real = double, so the cap applies"));
      } else {
        question.tolerances.push_back(calibration.calibrated(output.count));
      }
    }
    (q < secret_count ? secret_ : timed_).push_back(std::move(question));
  }
}

std::vector<Calibration> Exam::fill(Question& question, uint64_t seed,
                                    std::vector<Evidence>& evidence) {
  const std::vector<Array>& outputs = question.outputs.arrays;
  std::vector<Calibration> calibrations;
  size_t samples = kSamples;
  for (const Array& output : outputs) {
    calibrations.emplace_back(output.type);
    if (!is_float(output.type) || output.count == 0 || code_.has_check()) continue;
    samples = std::clamp(kCalibrationElements / output.count, samples, kMostSamples);
  }
  for (size_t i = 0; i < samples; ++i) {
    Sample sample = make_sample(question, derive_seed(seed, i), calibrations);
    if (i < kSamples) question.samples.push_back(std::move(sample));
  }
  const Sample& first = question.samples.front();
  for (size_t i = 0; i < outputs.size(); ++i) {
    Evidence& seen = evidence[outputs[i].argument];
    seen.saw_error |= calibrations[i].saw_error();
    if (seen.saw_error || !seen.only_selects || seen.traced >= kTracedValues) continue;
    seen.only_selects = is_selection(first.oracle.layout.arrays[i], first, question.at);
    seen.traced += outputs[i].count;
  }
  return calibrations;
}

Sample Exam::make_sample(const Question& question, uint64_t seed,
                         std::vector<Calibration>& calibrations) {
  Tensors inputs = code_.make_inputs(question.at, question.precision, seed);
  inputs.memory.freeze();
  const auto inputs_as = [&](ElementType real) {
    return convert(inputs.layout, inputs.data(), Layout(task_, question.at, real, Side::inputs));
  };
  std::optional<Tensors> wide = inputs_as(ElementType::f64);
  Tensors oracle = code_.run_reference(question.at, ElementType::f64, *wide);
  if (code_.has_check()) return {std::move(inputs), std::move(oracle), std::move(wide)};

  wide.reset();
  const Tensors working =
      question.precision == ElementType::f32
          ? code_.run_reference(question.at, ElementType::f32, inputs)
          : code_.run_reference(question.at, ElementType::f32, inputs_as(ElementType::f32));
  for (size_t i = 0; i < calibrations.size(); ++i) {
    if (!is_float(oracle.layout.arrays[i].type)) continue;
    calibrations[i].add(working.layout.arrays[i], working.data(), oracle.layout.arrays[i],
                        oracle.data());
  }
  return {std::move(inputs), std::move(oracle), std::nullopt};
}

Comparison Exam::mark(const Question& question, const Sample& sample, const std::byte* outputs,
                      uint8_t poison) {
  // Where check.cpp decides, any finite value gets as far as that; NaN and infinity do not.
  constexpr double kAnything = std::numeric_limits<double>::infinity();
  constexpr Tolerance kFiniteOnly{kAnything, kAnything};
  Comparison worst;
  for (size_t i = 0; i < question.outputs.arrays.size(); ++i) {
    const Array& got = question.outputs.arrays[i];
    if (code_.has_check() && !is_float(got.type)) continue;
    const Argument& argument = task_.arguments[got.argument];
    Comparison one = compare({argument.name, shape_at(argument, question.at), got, outputs,
                              sample.oracle.layout.arrays[i], sample.oracle.data(), poison},
                             code_.has_check() ? kFiniteOnly : question.tolerances[i]);
    if (!one.complaint.empty()) return one;
    worst.rel_error = std::max(worst.rel_error, one.rel_error);
  }
  if (code_.has_check()) {
    worst.complaint =
        code_.run_check(question.at, question.precision, *sample.wide_inputs,
                        convert(question.outputs, outputs, sample.oracle.layout), sample.oracle);
  }
  return worst;
}

}  // namespace hone
