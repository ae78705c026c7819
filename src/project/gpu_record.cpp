#include "project/gpu_record.h"

#include <set>

#include "compile/diagnostics.h"
#include "project/tree.h"
#include "protocol/injection.h"
#include "util/json.h"

namespace hone {
namespace {

constexpr const char* kDamaged = "the record of its GPU work is damaged";

void add_kernel(const Json& entry, std::vector<KernelRun>& kernels) {
  const KernelRun run{kernel_name(entry.at("name")),
                      entry.at("launches"),
                      entry.at("us"),
                      entry.at("blocks"),
                      entry.at("threads"),
                      entry.at("registers"),
                      entry.at("shared_bytes")};
  const auto known = std::find_if(kernels.begin(), kernels.end(),
                                  [&](const KernelRun& other) { return other.name == run.name; });
  if (known == kernels.end()) return kernels.push_back(run);
  known->launches += run.launches;
  known->us += run.us;
}

void add_copies(const Json& entries, std::string_view data, std::map<size_t, Copies>& all) {
  for (const Json& entry : entries) {
    const size_t bytes = entry.at("bytes");
    Copies& copies = all[bytes];
    copies.count += entry.at("count").get<size_t>();
    for (size_t kept = entry.at("kept"); kept > 0 && bytes > 0 && bytes <= data.size(); --kept) {
      copies.last.emplace(copies.last.begin(), data.substr(0, bytes));
      copies.last.resize(std::min(copies.last.size(), kCopiesKept));
      data.remove_prefix(bytes);
    }
  }
}

}  // namespace

int64_t GpuRecord::launches() const {
  int64_t count = 0;
  for (const KernelRun& kernel : kernels) count += kernel.name.empty() ? 0 : kernel.launches;
  return count;
}

double GpuRecord::busy_us() const {
  double us = 0;
  for (const KernelRun& kernel : kernels) us += kernel.us;
  return us;
}

fs::path injected_library() {
  fs::path library = executable_folder() / "hone-inject.so";
  if (fs::exists(library)) return library;
  throw MachineError(library.string() +
                     " is missing: it must stand beside hone, and is built where the CUDA toolkit "
                     "has CUPTI");
}

std::vector<std::string> injection_environment(const fs::path& cupti, const fs::path& folder) {
  return {"CUDA_INJECTION64_PATH=" + injected_library().string(),
          std::string(kCuptiVariable) + "=" + cupti.string(),
          std::string(kRecordVariable) + "=" + folder.string()};
}

Result<GpuRecord> read_gpu_record(const fs::path& folder) try {
  // Their names sort by the time at which the processes ended.
  std::set<fs::path> summaries;
  if (!fs::is_directory(fs::symlink_status(folder))) return fail(kDamaged);
  for (const auto& entry : fs::directory_iterator(folder)) {
    if (entry.path().extension() == ".json") summaries.insert(entry);
  }
  GpuRecord record;
  uint64_t first_ns = UINT64_MAX;
  uint64_t last_ns = 0;
  double paused_ns = 0;
  for (fs::path path : summaries) {
    const Json summary = Json::parse(read_bytes(path, kMaxTextBytes).value_or(""));
    first_ns = std::min(first_ns, summary.at("first_ns").get<uint64_t>());
    last_ns = std::max(last_ns, summary.at("last_ns").get<uint64_t>());
    paused_ns += summary.at("paused_ns").get<double>();
    for (const Json& kernel : summary.at("kernels")) add_kernel(kernel, record.kernels);
    add_copies(summary.at("copies"),
               read_bytes(path.replace_extension(".bin"), kMostCopiedBytes).value_or(""),
               record.copies);
  }
  if (last_ns > first_ns)
    record.span_us = (static_cast<double>(last_ns - first_ns) - paused_ns) / 1000;
  std::stable_sort(
      record.kernels.begin(), record.kernels.end(),
      [](const KernelRun& left, const KernelRun& right) { return left.us > right.us; });
  return record;
} catch (const Json::exception&) {
  return fail(kDamaged);
}

}  // namespace hone
