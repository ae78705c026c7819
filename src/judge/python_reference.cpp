#include "judge/python_reference.h"

#include <fmt/format.h>

#include "task/case.h"

namespace hone {
namespace {

Json describe_arrays(const Task& task, const Case& at, const Layout& layout) {
  Json arrays = Json::array();
  for (const Array& array : layout.arrays) {
    const Argument& argument = task.arguments[array.argument];
    arrays.push_back({{"name", argument.name},
                      {"type", kTypeNames[array.type]},
                      {"shape", shape_at(argument, at)},
                      {"offset", array.offset}});
  }
  return arrays;
}

}  // namespace

PythonReference::PythonReference(const Task& task, Machine& machine)
    : task_(task), machine_(machine), process_(task.files.at(task.reference_file)) {}

void PythonReference::vet(const Case& at, ElementType real, const Tensors& inputs,
                          const Tensors& other_inputs) {
  require(request_for("vet", at, inputs), at, real,
          {inputs.memory.descriptor(), other_inputs.memory.descriptor()});
}

void PythonReference::run(const Case& at, ElementType real, const Tensors& inputs,
                          const Tensors& outputs) {
  Json request = request_for("run", at, inputs);
  request["outputs"] = describe_arrays(task_, at, outputs.layout);
  require(std::move(request), at, real, {inputs.memory.descriptor(), outputs.memory.descriptor()});
}

Result<PythonReference::EagerTime> PythonReference::time_eagerly(const Case& at,
                                                                 const Tensors& inputs) {
  Json request = request_for("time", at, inputs);
  request["timer"] = task_.host_in_loop ? "wall clock" : machine_.facts().timer;
  // On the CPU, compilers would compete with it.
  if (task_.target == Target::cpu) machine_.builder().wait_until_idle();
  take_turn();
  return process_.ask(request, {inputs.memory.descriptor()}).map([](const Json& reply) {
    return EagerTime{reply.at("us"), reply.at("method")};
  });
}

void PythonReference::release_device() {
  // On the CPU too, where its spinning threads would disturb the timing of a kernel.
  process_.end_session();
  turn_.reset();
}

void PythonReference::take_turn() {
  if (!turn_) turn_ = machine_.wait_for_turn();
}

Json PythonReference::request_for(std::string_view action, const Case& at,
                                  const Tensors& inputs) const {
  Json scalars = at.integers;
  scalars.update(at.floats);
  return {{"do", action},
          {"device", kTargetNames[task_.target]},
          {"floats", nullptr},
          {"scalars", scalars},
          {"inputs", describe_arrays(task_, at, inputs.layout)}};
}

void PythonReference::require(Json request, const Case& at, ElementType real,
                              const std::vector<int>& attached) {
  if (task_.reference_has_f64) request["floats"] = kTypeNames[real];
  if (task_.target == Target::cuda) take_turn();
  const auto reply = process_.ask(request, attached);
  if (reply) return;
  throw UsageError(fmt::format("{} of {} failed at {} in {}: {}", task_.reference_file, task_.name,
                               describe_scalars(task_, at), kTypeNames[real], reply.error()));
}

}  // namespace hone
