#include <fmt/format.h>

#include <atomic>
#include <iostream>

#include "cli/bench_folder.h"
#include "cli/bench_task.h"
#include "cli/commands.h"
#include "cli/suite.h"
#include "compile/recipes.h"
#include "judge/ceilings.h"
#include "judge/exam.h"
#include "report/bench_formats.h"
#include "task/task_folder.h"
#include "util/parallel.h"
#include "util/quota.h"
#include "util/random.h"
#include "util/shared_memory.h"

namespace hone {
namespace {

constexpr double kShareOfHostMemory = 0.8;

using Machines = std::map<Target, Machine>;

struct Entry {
  fs::path folder;
  Task task = {};
  OrderedJson result = {};
  int status = kDone;
};

template <typename Step>
void survive(Entry& entry, Progress& progress, Step step) {
  try {
    step();
  } catch (const std::exception& error) {
    progress.warn(fmt::format("{}: {}", entry.task.name, error.what()));
    entry.result = not_run(entry.task, error.what());
    entry.status = status_for(error);
  }
}

// Every task is read first, so that a bad one is named before an hour has been spent.
std::vector<Entry> read_entries(const BenchOptions& options, Progress& progress) {
  std::vector<Entry> entries;
  for (const fs::path& folder : select_tasks(options.paths, options.filter)) {
    Entry& entry = entries.emplace_back(Entry{folder});
    entry.task.name = folder_name(folder);
    survive(entry, progress, [&] { entry.task = load_task(folder); });
  }
  const std::string& precision = options.judging.precision;
  const auto lacks = [&](const Entry& entry) {
    return entry.status == kDone && !has_precision(entry.task, precision);
  };
  if (!std::all_of(entries.begin(), entries.end(), lacks)) std::erase_if(entries, lacks);
  for (Entry& entry : entries) {
    if (entry.status == kDone) restrict_precision(entry.task, precision);
  }
  return entries;
}

// Other tasks would disturb a time that is taken on the host, or outside a worker's turn.
bool suffers_company(const Entry& entry) {
  const Task& task = entry.task;
  return entry.status != kDone ||
         (task.target == Target::cuda && !task.host_in_loop && !task.allow_prepare &&
          !task.project && !has_python_reference(task));
}

// A task needs at most half as much on the GPU as on the host.
double memory_for_tasks(const Machines& machines) {
  const double host = kShareOfHostMemory * static_cast<double>(physical_memory_bytes());
  const auto gpu = machines.find(Target::cuda);
  if (gpu == machines.end()) return host;
  return std::min(host, 2 * static_cast<double>(gpu->second.facts().memory_bytes));
}

// The floors are measured while nothing else touches the device.
void open_to_all_jobs(Machine& machine, const std::vector<Entry>& entries, Progress& progress) {
  Ceilings ceilings(machine, progress);
  for (const Entry& entry : entries) {
    if (entry.status == kDone) ceilings.floors_us(entry.task);
  }
  if (machine.facts().takes_many_contexts) machine.keep_for_many_workers();
}

Machines open_machines(const BenchOptions& options, const std::vector<Entry>& entries) {
  Machines machines;
  for (const Entry& entry : entries) {
    if (entry.status != kDone) continue;
    machines.try_emplace(entry.task.target, entry.task.target,
                         kGpuTimerNames.parse(options.judging.timer).value());
  }
  return machines;
}

void measure(Entry& entry, Machine& machine, Quota& memory, std::optional<uint64_t> seed,
             const std::optional<BenchFolder>& out, Progress& progress) {
  const std::string key = BenchFolder::key_of(entry.task, machine, seed);
  if (auto kept = out ? out->recall(key) : std::nullopt) {
    progress.step(entry.task.name + ": measured already");
    entry.result = std::move(*kept);
  } else {
    // Memory is what limits the tasks in hand, and the compilers need none of it.
    if (!entry.task.project) compile_ahead(entry.task, machine);
    const Quota::Share share(memory, most_exam_bytes(entry.task));
    entry.result = bench_task(entry.task, machine, seed.value_or(fresh_seed()), progress);
    if (out) out->keep(key, entry.result);
  }
  const auto is_rejected = [](const OrderedJson& kernel) { return kernel.at("verdict") != "pass"; };
  const OrderedJson& others = entry.result.at("also_bench");
  if (is_rejected(entry.result) || std::any_of(others.begin(), others.end(), is_rejected))
    entry.status = kRejected;
}

}  // namespace

int run_bench(const BenchOptions& options) {
  Progress progress;
  std::vector<Entry> entries = read_entries(options, progress);
  Machines machines = open_machines(options, entries);
  std::optional<BenchFolder> out;
  if (!options.out.empty()) out.emplace(options.out);
  const bool together = std::all_of(entries.begin(), entries.end(), suffers_company);
  const size_t jobs =
      std::clamp<size_t>(options.jobs.value_or(together ? core_count() : 1), 1, entries.size());
  if (together && jobs > 1 && !machines.empty())
    open_to_all_jobs(machines.at(Target::cuda), entries, progress);
  Quota memory(memory_for_tasks(machines));

  std::atomic<size_t> next = 0;
  std::mutex printing;
  const auto work = [&] {
    for (size_t i = next++; i < entries.size(); i = next++) {
      Entry& entry = entries[i];
      progress.set_summary(fmt::format("task {} of {}", i + 1, entries.size()));
      if (entry.status == kDone) {
        survive(entry, progress, [&] {
          measure(entry, machines.at(entry.task.target), memory, options.judging.seed, out,
                  progress);
        });
      }
      entry.result["suite"] = folder_name(entry.folder / "..");
      if (!options.judging.json || entry.status > kRejected) continue;
      const std::lock_guard lock(printing);
      progress.clear();
      std::cout << to_line(entry.result) << '\n' << std::flush;
    }
  };
  {
    std::vector<std::jthread> threads;
    threads.reserve(jobs);
    for (size_t job = 0; job < jobs; ++job) threads.emplace_back(work);
  }

  OrderedJson results = OrderedJson::array();
  int status = kDone;
  for (const Entry& entry : entries) {
    results.push_back(entry.result);
    status = std::max(status, entry.status);
  }
  progress.clear();
  // Of one task that was not run, the warning has said all.
  if (!options.judging.json && (entries.size() > 1 || status <= kRejected))
    std::cout << bench_text(results);
  if (out) out->write_tables(results);
  return status;
}

}  // namespace hone
