#include "profile/counters.h"

#include <fmt/format.h>

#include <cmath>

#include "compile/diagnostics.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr std::string_view kOurOwnKernel = "hone_read_through";  // of runtime/evict.cu
constexpr std::string_view kStallPrefix = "stall_";
constexpr std::array kStallReasons = {
    "long_scoreboard",    "short_scoreboard", "barrier", "membar", "mio_throttle", "lg_throttle",
    "math_pipe_throttle", "no_instruction",   "wait",    "drain",  "not_selected", "sleeping"};

// Ours, then ncu's.
const std::map<std::string, std::string>& metrics() {
  static const auto table = [] {
    const std::string peak = ".avg.pct_of_peak_sustained_elapsed";
    std::map<std::string, std::string> names = {
        {"nanoseconds", "gpu__time_duration.sum"},
        {"blocks", "launch__grid_size"},
        {"threads", "launch__block_size"},
        {"registers", "launch__registers_per_thread"},
        {"static_shared_bytes", "launch__shared_mem_per_block_static"},
        {"dynamic_shared_bytes", "launch__shared_mem_per_block_dynamic"},
        {"compute", "sm__throughput" + peak},
        {"memory", "gpu__compute_memory_throughput" + peak},
        {"dram", "gpu__dram_throughput" + peak},
        {"l2", "lts__throughput" + peak},
        {"l1", "l1tex__throughput" + peak},
        {"l1_hits", "l1tex__t_sector_hit_rate.pct"},
        {"l2_hits", "lts__t_sector_hit_rate.pct"},
        {"dram_read_bytes", "dram__bytes_read.sum"},
        {"dram_written_bytes", "dram__bytes_write.sum"},
        {"issue_slots", "sm__issue_active" + peak},
        {"ipc", "sm__inst_executed.avg.per_cycle_active"},
        {"occupancy", "sm__warps_active.avg.pct_of_peak_sustained_active"},
        {"active_threads", "smsp__thread_inst_executed_per_inst_executed.ratio"},
        {"tensor_pipe", "sm__pipe_tensor_cycles_active" + peak},
        {"fma_pipe", "sm__pipe_fma_cycles_active" + peak},
        {"integer_pipe", "sm__pipe_alu_cycles_active" + peak},
        {"f64_pipe", "sm__pipe_fp64_cycles_active" + peak},
        {"special_pipe", "sm__inst_executed_pipe_xu" + peak},
        {"l2_atomics", "lts__d_atomic_input_cycles_active.max.pct_of_peak_sustained_elapsed"},
        {"shared_atomics", "smsp__inst_executed_op_shared_atom.sum"},
        {"shared_conflicts", "l1tex__data_bank_conflicts_pipe_lsu_mem_shared.sum"},
        {"shared_wavefronts", "l1tex__data_pipe_lsu_wavefronts_mem_shared.sum"}};
    for (const auto& [ours, theirs] :
         {std::pair<std::string, std::string>("load", "ld"), {"store", "st"}}) {
      names[ours + "_requests"] = "l1tex__t_requests_pipe_lsu_mem_global_op_" + theirs + ".sum";
      names[ours + "_sectors"] = "l1tex__t_sectors_pipe_lsu_mem_global_op_" + theirs + ".sum";
      names[ours + "_bytes_used"] =
          "smsp__sass_average_data_bytes_per_sector_mem_global_op_" + theirs + ".pct";
      names["local_" + ours + "_sectors"] =
          "l1tex__t_sectors_pipe_lsu_mem_local_op_" + theirs + ".sum";
    }
    for (const char* reason : kStallReasons) {
      names[std::string(kStallPrefix) + reason] =
          fmt::format("smsp__average_warps_issue_stalled_{}_per_issue_active.ratio", reason);
    }
    return names;
  }();
  return table;
}

// ncu quotes every cell, and a mangled name holds no quote.
std::vector<std::string> cells_of(std::string_view line) {
  std::vector<std::string> cells(1);
  bool quoted = false;
  for (const char character : line) {
    if (character == '"') {
      quoted = !quoted;
    } else if (character == ',' && !quoted) {
      cells.emplace_back();
    } else {
      cells.back() += character;
    }
  }
  return cells;
}

ProfiledKernel launch_in(const std::map<std::string, std::string>& row) {
  Counters counters;
  for (const auto& [ours, theirs] : metrics()) {
    const auto cell = row.find(theirs);
    if (cell == row.end()) continue;
    const auto value = parse_number(replace_all(cell->second, ",", ""));
    if (value && *value >= 0 && *value < 1e18) counters.set(ours, *value);
  }
  const auto whole = [&](const char* name) {
    return static_cast<int>(std::min(counters[name], 1e9));
  };
  return {{kernel_name(row.at("Kernel Name")), 1, counters["nanoseconds"] / 1000,
           static_cast<int64_t>(counters["blocks"]), whole("threads"), whole("registers"),
           whole("static_shared_bytes") + whole("dynamic_shared_bytes")},
          counters,
          counters["dram_read_bytes"] + counters["dram_written_bytes"]};
}

void add_launch(std::vector<ProfiledKernel>& kernels, ProfiledKernel launch) {
  const auto known = std::find_if(
      kernels.begin(), kernels.end(),
      [&](const ProfiledKernel& kernel) { return kernel.run.name == launch.run.name; });
  if (known == kernels.end()) {
    kernels.push_back(std::move(launch));
    return;
  }
  if (launch.counters["nanoseconds"] > known->counters["nanoseconds"]) std::swap(*known, launch);
  known->run.launches += launch.run.launches;
  known->run.us += launch.run.us;
  known->dram_bytes += launch.dram_bytes;
}

std::string why_none(std::string_view log) {
  if (contains(log, "ERR_NVGPUCTRPERM")) {
    return "this user may not read the GPU's counters (ERR_NVGPUCTRPERM); an administrator can "
           "allow it with the driver option NVreg_RestrictProfilingToAdminUsers=0";
  }
  constexpr std::string_view kError = "==ERROR==";
  if (const size_t at = log.find(kError); at != std::string_view::npos) {
    return "ncu says: " + shorten(trim(first_line(log.substr(at + kError.size()))), 300);
  }
  return "ncu reported no kernel";
}

}  // namespace

double Counters::stall_share(const std::string& reason) const {
  double all = 0;
  for (const char* other : kStallReasons) all += (*this)[std::string(kStallPrefix) + other];
  return all > 0 ? (*this)[std::string(kStallPrefix) + reason] / all : 0;
}

std::string Counters::main_stall() const {
  const char* main = *std::max_element(
      kStallReasons.begin(), kStallReasons.end(),
      [&](const char* left, const char* right) { return stall_share(left) < stall_share(right); });
  return stall_share(main) > 0 ? main : "";
}

std::string metrics_to_collect() {
  std::vector<std::string> names;
  for (const auto& [ours, theirs] : metrics()) names.push_back(theirs);
  return join(names, ",");
}

Result<std::vector<ProfiledKernel>> read_counters(std::string_view log) {
  std::vector<std::string> heading;
  std::vector<ProfiledKernel> kernels;
  for (const std::string_view line : split_lines(log)) {
    if (!line.starts_with('"')) continue;
    const std::vector<std::string> cells = cells_of(line);
    if (is_one_of("Kernel Name", cells) && cells.front() == "ID") heading = cells;
    // The row of units has no id.
    if (cells.size() != heading.size() || !parse_integer(cells.front())) continue;
    std::map<std::string, std::string> row;
    for (size_t i = 0; i < cells.size(); ++i) row[heading[i]] = cells[i];
    ProfiledKernel launch = launch_in(row);
    if (launch.run.name == kOurOwnKernel) continue;
    if (launch.counters.has("compute") && launch.counters.has("memory"))
      add_launch(kernels, std::move(launch));
  }
  if (kernels.empty()) return fail(why_none(log));
  return kernels;
}

}  // namespace hone
