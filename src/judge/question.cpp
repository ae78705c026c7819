#include "judge/question.h"

#include <fmt/format.h>

#include <cmath>
#include <functional>
#include <unordered_set>

#include "task/case.h"
#include "util/random.h"

namespace hone {
namespace {

// Further samples, which no kernel sees, calibrate an output of few elements or an erratic error.
constexpr size_t kCalibrationElements = 64;
constexpr size_t kMostSamples = 8;
constexpr size_t kLeastCheapSamples = 4;
constexpr size_t kMostCheapSamples = 16;
constexpr size_t kCheapElements = size_t{1} << 18;
constexpr double kCheapFlops = 1e8;
constexpr size_t kTracedValues = 1024;

double magnitude_at(const Array& array, const Tensors& tensors, size_t index) {
  return std::abs(value_at(array, tensors.data(), index));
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

// These kinds are there to show overflow, cancellation and wrong assumptions. The others, and the
// timed cases, show precision.
bool is_stress(const std::string& input_kind) {
  const auto kind = kInputKindNames.parse(input_kind);
  return kind && kind != InputKind::normal && kind != InputKind::uniform;
}

bool needs_another_sample(const Calibration& calibration, size_t elements, bool cheap) {
  const size_t taken = calibration.samples();
  if (taken == 0 || elements == 0) return false;
  if (taken < std::min(kCalibrationElements / elements, kMostSamples)) return true;
  if (calibration.is_erratic()) return taken < (cheap ? kMostCheapSamples : kMostSamples);
  return cheap && calibration.saw_error() && taken < kLeastCheapSamples;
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

Tensors with_real(const Task& task, const Question& question, const Tensors& inputs,
                  ElementType real) {
  return convert(inputs.layout, inputs.data(), Layout(task, question.at, real, Side::inputs));
}

// A reference with one form shows no error, and only gives a stated tolerance its scale.
Tensors answer_in_f32(const Task& task, TaskCode& code, const Question& question,
                      const Sample& sample) {
  if (!task.reference_has_f64) {
    return convert(sample.oracle.layout, sample.oracle.data(),
                   Layout(task, question.at, ElementType::f32, Side::outputs));
  }
  if (question.precision == ElementType::f32)
    return code.run_reference(question.at, ElementType::f32, sample.inputs);
  return code.run_reference(question.at, ElementType::f32,
                            with_real(task, question, sample.inputs, ElementType::f32));
}

// Taking the other side of a jump is no error, and must not widen the tolerance.
void undo_jumps(const Sample& sample, size_t output, const Tensors& working) {
  const Array& array = working.layout.arrays[output];
  for (const Leeway& leeway : sample.leeway[output]) {
    const double value =
        value_at(sample.oracle.layout.arrays[output], sample.oracle.data(), leeway.index);
    store_values(array.type, &value, 1, working.data() + array.offset_of(leeway.index));
  }
}

}  // namespace

std::string describe(const Task& task, const Question& question) {
  return fmt::format("{} ({}, {} inputs{})", describe_scalars(task, question.at),
                     kTypeNames[question.precision], question.at.input_kind,
                     question.at.files.empty() ? "" : " and the task's .npy data");
}

Tensors make_inputs(TaskCode& code, const Question& question, size_t set) {
  Tensors inputs =
      code.make_inputs(question.at, question.precision, derive_seed(question.seed, set),
                       set == 0 ? TaskCode::OwnData::as_it_is : TaskCode::OwnData::varied);
  inputs.memory.freeze();
  return inputs;
}

Sample make_sample(const Task& task, TaskCode& code, const JumpFinder& jumps,
                   const Question& question, size_t set) {
  Tensors inputs = make_inputs(code, question, set);
  Tensors wide = with_real(task, question, inputs, ElementType::f64);
  Sample sample{std::move(inputs), code.run_reference(question.at, ElementType::f64, wide)};
  if (code.has_check()) {
    sample.wide_inputs = std::move(wide);
  } else {
    sample.leeway = jumps.leeway(question.at, question.precision, wide, sample.oracle);
  }
  return sample;
}

QuestionSetter::QuestionSetter(const Task& task, TaskCode& code, const JumpFinder& jumps,
                               size_t precision_index)
    : task_(task),
      code_(code),
      jumps_(jumps),
      precision_index_(precision_index),
      evidence_(task.arguments.size()) {}

void QuestionSetter::add(const Case& at, Source source, size_t samples, uint64_t seed) {
  const ElementType precision = task_.precisions[precision_index_];
  Question question{with_rounded_scalars(task_, at, precision), precision_index_, precision,
                    Layout(task_, at, precision, Side::outputs), seed};
  const std::vector<Array>& outputs = question.outputs.arrays;
  std::vector<Calibration>& calibrations = calibrations_.emplace_back();
  for (const Array& output : outputs) {
    calibrations.emplace_back(output.type);
    if (source == Source::timed) continue;
    calibrations.back().lift_cap_to_sensitivity();
    if (is_stress(at.input_kind)) calibrations.back().allow_for_drift();
  }
  const bool cheap = total_elements(task_, at) <= kCheapElements &&
                     flop_count(task_, at).value_or(0) <= kCheapFlops;
  const auto is_calibrated = [&] {
    for (size_t i = 0; i < outputs.size(); ++i) {
      if (needs_another_sample(calibrations[i], outputs[i].count, cheap)) return false;
    }
    return true;
  };
  for (size_t set = 0; set < samples || !is_calibrated(); ++set) {
    Sample sample = make_sample(task_, code_, jumps_, question, set);
    calibrate(question, sample, calibrations);
    if (set == 0 || cheap) add_sensitivity(question, sample, calibrations);
    if (set < samples) question.samples.push_back(std::move(sample));
  }
  const Sample& first = question.samples.front();
  for (size_t i = 0; i < outputs.size(); ++i) {
    Evidence& seen = evidence_[outputs[i].argument];
    seen.saw_error |= calibrations[i].saw_error();
    if (seen.saw_error || !seen.only_selects || seen.traced >= kTracedValues) continue;
    seen.only_selects = is_selection(first.oracle.layout.arrays[i], first, question.at);
    seen.traced += outputs[i].count;
  }
  questions_.push_back(std::move(question));
}

void QuestionSetter::calibrate(const Question& question, const Sample& sample,
                               std::vector<Calibration>& calibrations) {
  const auto holds_floats = [](const Array& array) { return is_float(array.type); };
  const std::vector<Array>& outputs = sample.oracle.layout.arrays;
  if (code_.has_check() || std::none_of(outputs.begin(), outputs.end(), holds_floats)) return;
  const Tensors working = answer_in_f32(task_, code_, question, sample);
  for (size_t i = 0; i < outputs.size(); ++i) {
    if (!holds_floats(outputs[i])) continue;
    undo_jumps(sample, i, working);
    calibrations[i].add(working.layout.arrays[i], working.data(), outputs[i], sample.oracle.data());
  }
}

void QuestionSetter::add_sensitivity(const Question& question, const Sample& sample,
                                     std::vector<Calibration>& calibrations) {
  if (std::none_of(calibrations.begin(), calibrations.end(), std::mem_fn(&Calibration::saw_error)))
    return;
  const Tensors nudged =
      jumps_.answer_nudged(question.at, with_real(task_, question, sample.inputs, ElementType::f64),
                           working_epsilon(question.precision), question.seed);
  for (size_t i = 0; i < calibrations.size(); ++i) {
    if (!calibrations[i].saw_error()) continue;
    undo_jumps(sample, i, nudged);
    calibrations[i].add_sensitivity(sample.oracle.layout.arrays[i], sample.oracle.data(),
                                    nudged.data());
  }
}

bool QuestionSetter::is_exact(size_t argument) const {
  const Argument& output = task_.arguments[argument];
  const Evidence& seen = evidence_[argument];
  return !is_float(output.type) || (!output.tolerance && !seen.saw_error && seen.only_selects);
}

bool QuestionSetter::all_exact() const {
  const std::vector<Array>& outputs = questions_.front().outputs.arrays;
  return std::all_of(outputs.begin(), outputs.end(),
                     [&](const Array& output) { return is_exact(output.argument); });
}

double QuestionSetter::erratic_error(const std::string& input_kind, size_t output) const {
  double worst = 0;
  for (size_t q = 0; q < questions_.size(); ++q) {
    const Calibration& calibration = calibrations_[q][output];
    if (questions_[q].at.input_kind == input_kind && calibration.is_erratic() &&
        questions_[q].outputs.arrays[output].count >= kCalibrationElements) {
      worst = std::max(worst, calibration.relative_error());
    }
  }
  return worst;
}

std::vector<Question> QuestionSetter::finish(std::vector<std::string>& notes) {
  for (size_t q = 0; q < questions_.size(); ++q) {
    Question& question = questions_[q];
    for (size_t i = 0; i < question.outputs.arrays.size(); ++i) {
      const Array& output = question.outputs.arrays[i];
      const Argument& argument = task_.arguments[output.argument];
      const Calibration& calibration = calibrations_[q][i];
      if (is_exact(output.argument)) {
        question.tolerances.emplace_back();
      } else if (argument.tolerance || !evidence_[output.argument].saw_error) {
        question.tolerances.push_back(calibration.fixed(argument.tolerance));
        if (q > 0 || code_.has_check()) continue;
        notes.push_back(fmt::format(
            "the tolerance of `{}` in {} is not calibrated: {}", argument.name,
            kTypeNames[question.precision],
            argument.tolerance
                ? fmt::format("the task states {}", *argument.tolerance)
                : "the reference is no more accurate with real = double, so the cap applies"));
      } else {
        question.tolerances.push_back(calibration.calibrated(
            output.count,
            calibration.samples() == 1 ? erratic_error(question.at.input_kind, i) : 0));
      }
    }
  }
  return std::move(questions_);
}

}  // namespace hone
