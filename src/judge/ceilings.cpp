#include "judge/ceilings.h"

#include <fmt/format.h>

#include <bit>

#include "compile/recipes.h"
#include "judge/inputs.h"
#include "judge/statistics.h"
#include "task/case.h"
#include "util/embedded.h"
#include "util/hash.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr size_t kCalls = 11;
constexpr double kLimitSeconds = 120;
// These two are fixed by the probes' sources.
constexpr double kFlopsPerFmaElement = 2 * 16384;
constexpr int64_t kTensorSide = 8192;

// Every probe maps x[n] to y[n].
Task probe_task(Target target) {
  const Expression length = Expression::parse("n").value();
  Task task;
  task.target = target;
  task.arguments = {{"x", Role::in, ElementType::real, {length}},
                    {"y", Role::out, ElementType::real, {length}},
                    {"n", Role::scalar, ElementType::i64}};
  return task;
}

std::optional<double> per_second(double amount, std::optional<double> microseconds) {
  return microseconds ? std::optional(amount / *microseconds * 1e6) : std::nullopt;
}

}  // namespace

struct Ceilings::Probe {
  std::string name;
  ElementType real;
  int64_t length;

  std::string source(Target target) const {
    return embedded_file("runtime/probes/" + name + probe_task(target).kernel_extension());
  }
};

Ceilings::Ceilings(Machine& machine, Progress& progress, Cache cache)
    : machine_(machine), progress_(progress), folder_(cache_folder() / "ceilings"), cache_(cache) {}

std::optional<double> Ceilings::smallest_kernel_us() {
  return time_us({"copy", ElementType::f32, 4});
}

std::optional<double> Ceilings::bytes_per_second() {
  const uint64_t wanted = uint64_t{1} << (machine_.target() == Target::cuda ? 27 : 25);
  const auto length =
      static_cast<int64_t>(std::min(wanted, std::bit_floor(machine_.facts().memory_bytes / 32)));
  return per_second(8.0 * static_cast<double>(length), time_us({"copy", ElementType::f32, length}));
}

std::optional<double> Ceilings::flops_per_second(FlopsUnit unit) {
  const DeviceFacts& facts = machine_.facts();
  const bool cuda = machine_.target() == Target::cuda;
  if (unit == FlopsUnit::tf32 || unit == FlopsUnit::bf16) {
    if (facts.capability < 80) return std::nullopt;
    const ElementType real = unit == FlopsUnit::tf32 ? ElementType::f32 : ElementType::bf16;
    return per_second(2.0 * kTensorSide * kTensorSide * kTensorSide,
                      time_us({"tensor", real, kTensorSide * kTensorSide}));
  }
  const int64_t length =
      2048 * (cuda ? int64_t{16} * facts.multiprocessors : 4 * static_cast<int64_t>(core_count()));
  const ElementType real = unit == FlopsUnit::f64 ? ElementType::f64 : ElementType::f32;
  return per_second(kFlopsPerFmaElement * static_cast<double>(length),
                    time_us({"fma", real, length}));
}

std::optional<Floor> Ceilings::floor_of(const Task& task, const Case& at, ElementType precision) {
  const auto bandwidth = bytes_per_second();
  const auto peak = task.flops ? flops_per_second(flops_unit_for(task, precision)) : std::nullopt;
  if (!bandwidth || (task.flops && !peak)) return std::nullopt;
  return Floor{smallest_kernel_us().value_or(0),
               compulsory_bytes(task, at, precision) / *bandwidth * 1e6,
               peak ? *flop_count(task, at) / *peak * 1e6 : 0};
}

std::vector<std::optional<Floor>> Ceilings::floors(const Task& task) {
  std::vector<std::optional<Floor>> floors;
  for (const ElementType precision : task.precisions) {
    for (const Case& at : task.timed) floors.push_back(floor_of(task, at, precision));
  }
  return floors;
}

std::vector<std::optional<double>> Ceilings::floors_us(const Task& task) {
  std::vector<std::optional<double>> times;
  for (const auto& floor : floors(task))
    times.push_back(floor ? std::optional(floor->us()) : std::nullopt);
  return times;
}

std::optional<double> Ceilings::time_us(const Probe& probe) {
  const std::string key = hash_of(
      {machine_.facts().timing_identity(), machine_.facts().uuid, probe.source(machine_.target()),
       std::string(kTypeNames[probe.real]), std::to_string(probe.length)});
  if (const auto found = known_.find(key); found != known_.end()) return found->second;
  std::optional<double> microseconds;
  if (cache_ == Cache::use) microseconds = parse_number(read_text(folder_ / key).value_or(""));
  if (!microseconds) {
    microseconds = measure(probe);
    if (microseconds) write_file(folder_ / key, fmt::format("{}", *microseconds));
  }
  return known_[key] = microseconds;
}

std::optional<double> Ceilings::measure(const Probe& probe) {
  progress_.step(fmt::format("measuring the device: {} of {} {} values", probe.name, probe.length,
                             kTypeNames[probe.real]));
  const Task task = probe_task(machine_.target());
  const auto pending = machine_.builder().start(
      kernel_recipe(task, probe.source(task.target), probe.real, Author::vendor).value());
  const Case at{{{"n", probe.length}}};
  // Real values: on zeros a chip draws less power and runs faster.
  const Tensors inputs = draw_inputs(task, at, probe.real, probe.real, 0);
  const SharedMemory no_outputs(0);
  if (!pending.get().succeeded()) return std::nullopt;

  const auto worker = machine_.open_worker();
  const Bind bind{pending.get().library, slots_for(task, at, probe.real), Launch::graph_or_direct};
  if (!worker->ask(bind, kLimitSeconds)) return std::nullopt;
  const auto reply = worker->ask(Execute{std::vector<Call>(kCalls), true}, kLimitSeconds,
                                 {inputs.memory.descriptor(), no_outputs.descriptor()});
  return reply ? std::optional(median(reply->microseconds)) : std::nullopt;
}

}  // namespace hone
