#include "judge/task_code.h"

#include <fmt/format.h>

#include <bit>
#include <cstring>
#include <limits>

#include "compile/diagnostics.h"
#include "compile/fortran.h"
#include "compile/recipes.h"
#include "judge/inputs.h"
#include "judge/python_reference.h"
#include "judge/shapes.h"
#include "task/case.h"

namespace hone {
namespace {

constexpr double kLimitSeconds = 600;
constexpr uint8_t kPoison = 0xFF;
// Above the loosest tolerance of f32.
constexpr double kLeastVariation = 0x1p-10;

// Indices into what is attached to a request.
constexpr uint32_t kInputs = 0;
constexpr uint32_t kOutputs = 1;
constexpr uint32_t kOracle = 2;

// One in Fortran or Python counts as the language that runs where it does.
Language language_of_reference(const Task& task, Target target) {
  if (task.reference_file.ends_with(".c")) return Language::c;
  if (has_python_reference(task)) return target == Target::cuda ? Language::cuda : Language::cpp;
  if (has_fortran_reference(task)) return Language::cpp;
  const bool on_device = task.reference_file.ends_with(".cu") ||
                         (target == Target::cuda && reference_uses_for_each(task));
  return on_device ? Language::cuda : Language::cpp;
}

// Quick, but not so small that a sound reference is constant there, as a softmax of one is.
Case case_to_vet_at(const Task& task) {
  const auto smallest_size = [&](const Case& at) {
    int64_t least = INT64_MAX;
    for (const auto& entry : task.integer_domain)
      least = std::min(least, at.integers.at(entry.first));
    return least;
  };
  const std::vector<Case> cases = secret_cases(task, 0);
  if (cases.empty()) return task.timed.front();
  Case at = *std::max_element(cases.begin(), cases.end(), [&](const Case& left, const Case& right) {
    return std::pair(smallest_size(left), total_elements(task, left)) <
           std::pair(smallest_size(right), total_elements(task, right));
  });
  at.input_kind = task.timed.front().input_kind;
  return at;
}

// The count if there is none.
template <typename Bits>
size_t first_poisoned(const Array& array, const Tensors& tensors) {
  const auto* first = reinterpret_cast<const Bits*>(tensors.data() + array.offset);
  return std::find(first, first + array.count, std::numeric_limits<Bits>::max()) - first;
}

// The poison is a NaN that arithmetic never makes, and that `+=` passes on.
void refuse_unwritten(const Task& task, const Case& at, ElementType real, const Tensors& outputs) {
  for (const Array& array : outputs.layout.arrays) {
    if (array.type != real) continue;
    const size_t found = real == ElementType::f64   ? first_poisoned<uint64_t>(array, outputs)
                         : real == ElementType::f32 ? first_poisoned<uint32_t>(array, outputs)
                                                    : first_poisoned<uint16_t>(array, outputs);
    if (found == array.count) continue;
    throw UsageError(fmt::format(
        "{} of {}: element {} of `{}` is never set at {}. Outputs start undefined: assign every "
        "element, or make the argument inout",
        task.reference_file, task.name, found, task.arguments[array.argument].name,
        describe_scalars(task, at)));
  }
}

}  // namespace

// Spinning OpenMP threads would disturb the timing of a CPU kernel.
TaskCode::TaskCode(const Task& task, Machine& machine)
    : task_(task),
      machine_(machine),
      reference_language_(language_of_reference(task, machine.target())),
      host_worker_(worker_command({"OMP_WAIT_POLICY=passive"})) {
  for (const ElementType real : reference_forms(task)) {
    if (has_python_reference(task)) break;
    builds_[{Function::reference, real}] = machine.builder().start(
        has_fortran_reference(task)
            ? fortran_caller_recipe(task, real)
            : task_code_recipe(task, Function::reference, real, reference_language_));
  }
  for (const Function function : {Function::inputs, Function::check}) {
    if (task.file(file_of(task, function)) == nullptr) continue;
    builds_[{function, ElementType::f64}] =
        machine.builder().start(task_code_recipe(task, function, ElementType::f64, Language::cpp));
  }
}

TaskCode::~TaskCode() = default;

void TaskCode::release_device() {
  device_worker_.reset();
  if (python_) python_->release_device();
}

PythonReference& TaskCode::python() {
  if (python_) return *python_;
  python_ = std::make_unique<PythonReference>(task_, machine_);
  const Case at = case_to_vet_at(task_);
  const ElementType real = reference_forms(task_).front();
  python_->vet(at, real, make_inputs(at, real, 1), make_inputs(at, real, 2, OwnData::varied));
  return *python_;
}

std::string TaskCode::library(Function function, ElementType real) {
  const Build& build = builds_.at({function, real}).get();
  if (build.succeeded()) return build.library;
  throw UsageError(fmt::format("{} of {} does not build with real = {}. It must define\n  {}\n{}",
                               file_of(task_, function), task_.name, cpp_name(real),
                               declaration_of(task_, function), condense_errors(build.log)));
}

Reply TaskCode::expect(Function function, const Case& at, Outcome<Reply> reply) const {
  if (reply) return std::move(*reply);
  throw UsageError(fmt::format("{} of {} failed at {}: {}. Mend it, or narrow the task's domain",
                               file_of(task_, function), task_.name, describe_scalars(task_, at),
                               reply.error().reason));
}

std::string TaskCode::invoke(Function function, ElementType real, const Case& at,
                             std::vector<Operand> operands, const std::vector<int>& attached) {
  const Invoke request{library(function, real), std::move(operands)};
  return expect(function, at, host_worker_.ask(request, kLimitSeconds, attached)).complaint;
}

std::vector<Operand> TaskCode::operands_for(const Case& at, const Layout& inputs,
                                            const Layout* outputs) const {
  std::vector<Operand> operands;
  for (size_t i = 0; i < task_.arguments.size(); ++i) {
    if (!task_.arguments[i].is_array()) {
      operands.push_back({std::nullopt, scalar_bits(task_.arguments[i], at)});
    } else if (const Array* output = outputs == nullptr ? nullptr : outputs->find(i)) {
      operands.push_back({kOutputs, output->offset});
    } else if (const Array* input = inputs.find(i)) {
      operands.push_back({kInputs, input->offset});
    }
  }
  return operands;
}

Tensors TaskCode::make_inputs(const Case& at, ElementType precision, uint64_t seed,
                              OwnData own_data) {
  const bool has_code = task_.file("inputs.cpp") != nullptr;
  if (!has_code && at.files.empty()) return draw_inputs(task_, at, precision, precision, seed);
  const Tensors wide = draw_inputs(task_, at, precision, ElementType::f64, seed);
  if (has_code) {
    std::vector<Operand> operands = operands_for(at, wide.layout, nullptr);
    operands.push_back({std::nullopt, seed});
    operands.push_back({std::nullopt, 0, at.input_kind});
    invoke(Function::inputs, ElementType::f64, at, std::move(operands), {wide.memory.descriptor()});
  }
  load_data_files(task_, at, wide);
  for (const Array& array : wide.layout.arrays) {
    const Argument& argument = task_.arguments[array.argument];
    if (own_data == OwnData::as_it_is || !is_float(array.type) || !at.files.contains(argument.name))
      continue;
    const double share =
        std::max(kLeastVariation, 2 * epsilon_of(resolve(argument.type, precision)));
    nudge(task_, at, array, wide.data(), share, seed);
  }
  return convert(wide.layout, wide.data(), Layout(task_, at, precision, Side::inputs));
}

Tensors TaskCode::run_reference(const Case& at, ElementType real, const Tensors& inputs) {
  const ElementType own = task_.precisions.front();
  if (task_.reference_has_f64 || real == own) return run_reference_as_built(at, real, inputs);
  const Tensors outputs = run_reference_as_built(
      at, own, convert(inputs.layout, inputs.data(), Layout(task_, at, own, Side::inputs)));
  return convert(outputs.layout, outputs.data(), Layout(task_, at, real, Side::outputs));
}

Tensors TaskCode::run_reference_as_built(const Case& at, ElementType real, const Tensors& inputs) {
  Tensors outputs(Layout(task_, at, real, Side::outputs));
  if (has_python_reference(task_)) {
    outputs.memory.fill(std::byte{kPoison}, outputs.layout.bytes);
    python().run(at, real, inputs, outputs);
  } else if (reference_language_ == Language::cuda) {
    run_reference_on_device(at, real, inputs, outputs);
  } else {
    outputs.memory.fill(std::byte{kPoison}, outputs.layout.bytes);
    for (const Array& output : outputs.layout.arrays) {
      const Array* input = inputs.layout.find(output.argument);
      if (input != nullptr) convert_array(*input, inputs.data(), output, outputs.data());
    }
    invoke(Function::reference, real, at, operands_for(at, inputs.layout, &outputs.layout),
           {inputs.memory.descriptor(), outputs.memory.descriptor()});
  }
  if (real == reference_forms(task_).front()) refuse_unwritten(task_, at, real, outputs);
  return outputs;
}

void TaskCode::run_reference_on_device(const Case& at, ElementType real, const Tensors& inputs,
                                       const Tensors& outputs) {
  const Bind bind{library(Function::reference, real), slots_for(task_, at, real), Launch::direct};
  if (!device_worker_) device_worker_ = machine_.open_worker();
  expect(Function::reference, at, device_worker_->ask(bind, kLimitSeconds));
  const Execute once{.calls = {{0, kPoison, 0}}, .retain = false};
  expect(Function::reference, at,
         device_worker_->ask(once, kLimitSeconds,
                             {inputs.memory.descriptor(), outputs.memory.descriptor()}));
}

std::string TaskCode::run_check(const Case& at, ElementType precision, const Tensors& inputs,
                                const Tensors& outputs, const Tensors& oracle) {
  std::vector<Operand> operands = operands_for(at, inputs.layout, &outputs.layout);
  for (const Array& array : oracle.layout.arrays) operands.push_back({kOracle, array.offset});
  for (const Array& array : inputs.layout.arrays) {
    if (outputs.layout.find(array.argument) != nullptr) operands.push_back({kInputs, array.offset});
  }
  operands.push_back({std::nullopt, std::bit_cast<uint64_t>(epsilon_of(precision))});
  return invoke(
      Function::check, ElementType::f64, at, std::move(operands),
      {inputs.memory.descriptor(), outputs.memory.descriptor(), oracle.memory.descriptor()});
}

}  // namespace hone
