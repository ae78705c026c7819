#include "cli/bench_folder.h"

#include <fmt/format.h>

#include <fstream>

#include "report/bench_formats.h"
#include "report/bench_page.h"
#include "report/bench_summary.h"
#include "report/page.h"
#include "util/hash.h"

namespace hone {
namespace {

constexpr const char* kKeptFolder = "measured";
constexpr const char* kJsonFile = "results.json";
constexpr const char* kCsvFile = "results.csv";
constexpr const char* kMarkdownFile = "results.md";

}  // namespace

BenchFolder::BenchFolder(fs::path folder) : folder_(std::move(folder)) {
  if (fs::exists(folder_) && !fs::is_directory(folder_))
    throw UsageError("--out: " + folder_.string() + " is not a folder");
  for (const char* name : {kJsonFile, kCsvFile, kMarkdownFile}) {
    if (fs::exists(folder_ / name) && !fs::exists(folder_ / kKeptFolder))
      throw UsageError((folder_ / name).string() + " would be overwritten: choose another --out");
  }
  check_page_path(folder_ / kPageFile);
  fs::create_directories(folder_ / kKeptFolder);
  lock_ = FileLock::try_acquire(folder_ / kKeptFolder / "lock");
  if (!lock_) throw UsageError("another hone is using " + folder_.string());
}

std::string BenchFolder::key_of(const Task& task, const Machine& machine,
                                std::optional<uint64_t> seed) {
  std::vector<std::string> parts = {HONE_VERSION, machine.facts().timing_identity(),
                                    seed ? std::to_string(*seed) : ""};
  for (const ElementType precision : task.precisions) parts.emplace_back(kTypeNames[precision]);
  for (const auto& [name, text] : task.files) parts.insert(parts.end(), {name, text});
  for (const Case& at : task.timed) {
    for (const auto& [argument, path] : at.files)
      parts.push_back(
          fmt::format("{} {}", path, fs::last_write_time(path).time_since_epoch().count()));
  }
  return hash_of(parts);
}

fs::path BenchFolder::kept_path(const std::string& key) const {
  return folder_ / kKeptFolder / (key + ".json");
}

std::optional<OrderedJson> BenchFolder::recall(const std::string& key) const {
  const auto result = OrderedJson::parse(read_text(kept_path(key)).value_or(""), nullptr, false);
  return result.contains("also_bench") ? std::optional(result) : std::nullopt;
}

void BenchFolder::keep(const std::string& key, const OrderedJson& result) const {
  write_file(kept_path(key), to_line(result) + "\n");
}

void BenchFolder::write_tables(const OrderedJson& results) const {
  write_file(
      folder_ / kJsonFile,
      to_line(OrderedJson{{"tasks", results}, {"summary", summarize_bench(results)}}) + "\n");
  write_file(folder_ / kCsvFile, bench_csv(results));
  write_file(folder_ / kMarkdownFile, bench_markdown(results));
  write_bench_page(folder_ / kPageFile, results);
}

bool BenchFolder::exists_in(const fs::path& folder) {
  return fs::exists(folder / kJsonFile) || fs::is_directory(folder / kKeptFolder);
}

OrderedJson BenchFolder::read_results(const fs::path& folder) {
  const fs::path path = folder / kJsonFile;
  if (!fs::exists(path)) {
    throw UsageError(fmt::format(
        "the bench in {} is not finished: let it end, or give its command again to resume it",
        folder.string()));
  }
  // It may be larger than read_text allows.
  std::ifstream file(path);
  if (!file) throw UsageError(fmt::format("cannot read {}: {}", path.string(), system_reason()));
  return OrderedJson::parse(file).at("tasks");
}

}  // namespace hone
