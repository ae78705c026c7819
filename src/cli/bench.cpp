#include <fmt/format.h>

#include <atomic>
#include <iostream>

#include "cli/bench_folder.h"
#include "cli/bench_task.h"
#include "cli/commands.h"
#include "cli/suite.h"
#include "report/bench_formats.h"
#include "task/task_folder.h"
#include "util/parallel.h"
#include "util/random.h"
#include "util/shared_memory.h"

namespace hone {
namespace {

// What one task's compilers and answers may take, beside another's.
constexpr size_t kCoresForATask = 4;
constexpr size_t kBytesForATask = size_t{28} << 30;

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

// Tasks take turns on the device, and meanwhile the others compile and compute their answers. That
// would disturb a time that is taken on the host.
size_t count_jobs(const BenchOptions& options, const std::vector<Entry>& entries) {
  const bool times_the_host = std::any_of(entries.begin(), entries.end(), [](const Entry& entry) {
    return entry.task.target == Target::cpu || entry.task.host_in_loop || entry.task.project;
  });
  const size_t fitting = times_the_host ? 1
                                        : std::min(core_count() / kCoresForATask,
                                                   physical_memory_bytes() / kBytesForATask);
  return std::clamp<size_t>(options.jobs.value_or(fitting), 1, entries.size());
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

void measure(Entry& entry, Machine& machine, std::optional<uint64_t> seed,
             const std::optional<BenchFolder>& out, Progress& progress) {
  const std::string key = BenchFolder::key_of(entry.task, machine, seed);
  if (auto kept = out ? out->recall(key) : std::nullopt) {
    progress.step(entry.task.name + ": measured already");
    entry.result = std::move(*kept);
  } else {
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
  std::vector<Machines> jobs(count_jobs(options, entries));
  for (Machines& machines : jobs) machines = open_machines(options, entries);
  std::optional<BenchFolder> out;
  if (!options.out.empty()) out.emplace(options.out);

  std::atomic<size_t> next = 0;
  std::mutex printing;
  const auto work = [&](Machines& machines) {
    for (size_t i = next++; i < entries.size(); i = next++) {
      Entry& entry = entries[i];
      progress.set_summary(fmt::format("task {} of {}", i + 1, entries.size()));
      if (entry.status == kDone) {
        survive(entry, progress, [&] {
          measure(entry, machines.at(entry.task.target), options.judging.seed, out, progress);
        });
      }
      entry.result["suite"] = folder_name(entry.folder / "..");
      if (!options.judging.json || entry.status > kRejected) continue;
      const std::lock_guard lock(printing);
      progress.clear();
      std::cout << to_line(entry.result) << std::endl;
    }
  };
  {
    std::vector<std::jthread> threads;
    threads.reserve(jobs.size());
    for (Machines& machines : jobs) threads.emplace_back(work, std::ref(machines));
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
