#include "project/builds.h"

#include <fmt/format.h>

#include <future>

#include "util/stages.h"

namespace hone {
namespace {

// Each is a whole copy on the disk, and a build may use several cores itself.
constexpr size_t kMostWorkshops = 8;

}  // namespace

Builds::Builds(const Task& task, Machine& machine)
    : task_(task), machine_(machine), originals_(original_files(*task.project)) {
  const Stage stage("building");
  workshops_.push_back(std::make_unique<Workshop>(*task.project, machine));
  const auto log = workshops_.front()->build(originals_, rebuild_);
  if (!log) {
    throw UsageError(fmt::format("`{}` fails in a copy of the project:\n{}{}", task.project->build,
                                 log.error().reason, cure_for(log.error().reason, machine)));
  }
  original_log_ = *log;
}

bool Builds::prove_rebuilding() {
  const Stage stage("building");
  rebuild_ = prove_rebuilds(task_, originals_, *workshops_.front());
  return rebuild_ == Workshop::Rebuild::what_changed;
}

Outcome<fs::path> Builds::build_in(Workshop& workshop, const Job& job) const {
  const auto files = changed_files(task_, originals_, job.source);
  if (!files) return reject(Status::invalid, files.error());
  return workshop.build(*files, rebuild_, job.environment).map([&](const std::string& /*log*/) {
    return workshop.tree();
  });
}

std::vector<Outcome<fs::path>> Builds::build_together(const std::vector<Job>& jobs) {
  const Stage stage("building");
  while (workshops_.size() < jobs.size())
    workshops_.push_back(std::make_unique<Workshop>(*task_.project, machine_));
  std::vector<std::future<Outcome<fs::path>>> building;
  building.reserve(jobs.size());
  for (size_t i = 0; i < jobs.size(); ++i)
    building.push_back(
        std::async(std::launch::async, [&, i] { return build_in(*workshops_[i], jobs[i]); }));
  std::vector<Outcome<fs::path>> trees;
  trees.reserve(jobs.size());
  for (auto& build : building) trees.push_back(build.get());
  return trees;
}

void Builds::for_each(const std::vector<Job>& jobs,
                      const std::function<void(size_t, const Outcome<fs::path>&)>& use) {
  const size_t width = std::min(core_count(), kMostWorkshops);
  for (size_t first = 0; first < jobs.size(); first += width) {
    const auto trees =
        build_together({jobs.begin() + first, jobs.begin() + std::min(jobs.size(), first + width)});
    for (size_t i = 0; i < trees.size(); ++i) use(first + i, trees[i]);
  }
}

}  // namespace hone
