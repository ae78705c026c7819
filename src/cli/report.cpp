#include <fmt/format.h>

#include <iostream>

#include "cli/bench_folder.h"
#include "cli/commands.h"
#include "cli/suite.h"
#include "report/bench_page.h"
#include "report/page.h"
#include "report/run_data.h"
#include "util/text.h"

namespace hone {
namespace {

void report_bench(const fs::path& folder, const fs::path& out) try {
  const OrderedJson results = BenchFolder::read_results(folder);
  if (results.empty()) throw UsageError("the bench in " + folder.string() + " has no task");
  write_bench_page(out, results);
} catch (const Json::exception& error) {
  throw UsageError(fmt::format("the results.json in {} is not one of hone bench: {}",
                               folder.string(), error.what()));
}

// Writes the run's own page, and gives its row in the suite's.
OrderedJson report_run_of_suite(const fs::path& run, const fs::path& suite_page) {
  const OrderedJson data = read_run_data(run);
  write_page(run / kPageFile, PageKind::run, data);
  OrderedJson result = data.at("answer");
  if (!data.at("finished")) result["cases"].clear();
  result["page"] = fs::relative(run / kPageFile, fs::absolute(suite_page).parent_path()).string();
  return result;
}

int report_suite(const fs::path& folder, const fs::path& out) {
  const std::vector<fs::path> runs = runs_in(folder);
  if (runs.empty()) throw UsageError(folder.string() + " holds no run");
  Progress progress;
  OrderedJson results = OrderedJson::array();
  int status = kDone;
  for (const fs::path& run : runs) {
    OrderedJson result;
    try {
      result = report_run_of_suite(run, out);
    } catch (const std::exception& error) {
      progress.warn(fmt::format("{}: {}", run.string(), error.what()));
      status = std::max<int>(status, status_for(error));
      result = {{"verdict", nullptr}, {"reason", error.what()}, {"cases", OrderedJson::array()}};
    }
    // Two runs may have tasks of one name.
    result.update({{"suite", folder_name(folder)}, {"task", folder_name(run)}});
    results.push_back(std::move(result));
  }
  write_bench_page(out, results);
  return status;
}

}  // namespace

int run_report(const ReportOptions& options) {
  const fs::path folder = options.folder;
  if (!fs::is_directory(folder))
    throw UsageError(folder.string() + " is not a folder: name the --out of a run or a bench");
  const fs::path out = options.out.empty() ? folder / kPageFile : fs::path(options.out);
  check_page_path(out);
  int status = kDone;
  if (RunStore::exists_in(folder)) {
    write_page(out, PageKind::run, read_run_data(folder));
  } else if (holds_suite_of_runs(folder)) {
    status = report_suite(folder, out);
  } else if (BenchFolder::exists_in(folder)) {
    report_bench(folder, out);
  } else {
    throw UsageError(folder.string() +
                     " holds no run.db and no results.json: name the --out of a run or a bench");
  }
  std::cout << printable(out.string()) << '\n';
  return status;
}

}  // namespace hone
