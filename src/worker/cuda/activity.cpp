#include "worker/cuda/activity.h"

#ifdef HONE_WITH_CUPTI
#include <cupti.h>
#include <dlfcn.h>

#include <algorithm>
#include <cstdlib>
#include <mutex>
#include <utility>

#include "worker/symbols.h"

namespace hone::worker {
namespace {

constexpr size_t kBufferBytes = size_t{64} << 10;

decltype(&cuptiActivityGetNextRecord) next_record;
decltype(&cuptiActivityFlushAll) flush_all;

// CUPTI may hand over a full buffer from a thread of its own.
std::mutex mutex;
Activity collected;

// Every version of these records has its two times at the same place, so the oldest will do.
template <typename Record>
void add_span(const CUpti_Activity* activity, KernelRun launch = {}) {
  const auto* record = reinterpret_cast<const Record*>(activity);
  if (record->start == 0) return;  // CUPTI could not time it
  collected.first_start_ns = std::min<uint64_t>(collected.first_start_ns, record->start);
  collected.last_end_ns = std::max<uint64_t>(collected.last_end_ns, record->end);

  auto& [run, longest_us] = collected.by_name[launch.name];
  const double us = static_cast<double>(record->end - record->start) / 1000;
  ++run.launches;
  run.us += us;
  if (us < longest_us) return;
  longest_us = us;
  launch.launches = run.launches;
  launch.us = run.us;
  run = std::move(launch);
}

KernelRun launch_in(const CUpti_Activity* activity) {
  const auto* record = reinterpret_cast<const CUpti_ActivityKernel4*>(activity);
  return {.name = record->name != nullptr ? record->name : "?",
          .blocks = int64_t{record->gridX} * record->gridY * record->gridZ,
          .threads = record->blockX * record->blockY * record->blockZ,
          .registers = record->registersPerThread,
          .shared_bytes = record->staticSharedMemory + record->dynamicSharedMemory};
}

void CUPTIAPI lend_buffer(uint8_t** buffer, size_t* size, size_t* max_records) {
  *buffer = static_cast<uint8_t*>(std::calloc(kBufferBytes, 1));
  *size = kBufferBytes;
  *max_records = 0;
}

void CUPTIAPI read_buffer(CUcontext /*context*/, uint32_t /*stream*/, uint8_t* buffer,
                          size_t /*size*/, size_t valid_bytes) {
  const std::lock_guard lock(mutex);
  CUpti_Activity* record = nullptr;
  while (next_record(buffer, valid_bytes, &record) == CUPTI_SUCCESS) {
    if (record->kind == CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL) {
      ++collected.kernels;
      add_span<CUpti_ActivityKernel4>(record, launch_in(record));
    } else if (record->kind == CUPTI_ACTIVITY_KIND_MEMCPY) {
      add_span<CUpti_ActivityMemcpy>(record);
    } else if (record->kind == CUPTI_ACTIVITY_KIND_MEMSET) {
      add_span<CUpti_ActivityMemset>(record);
    }
  }
  std::free(buffer);
}

}  // namespace

bool start_recording_activity(const std::string& cupti_library) {
  void* library = cupti_library.empty() ? nullptr : dlopen(cupti_library.c_str(), RTLD_NOW);
  decltype(&cuptiActivityRegisterCallbacks) register_callbacks = nullptr;
  decltype(&cuptiActivityEnable) enable = nullptr;
  return load_symbol(library, "cuptiActivityGetNextRecord", next_record) &&
         load_symbol(library, "cuptiActivityFlushAll", flush_all) &&
         load_symbol(library, "cuptiActivityRegisterCallbacks", register_callbacks) &&
         load_symbol(library, "cuptiActivityEnable", enable) &&
         register_callbacks(lend_buffer, read_buffer) == CUPTI_SUCCESS &&
         enable(CUPTI_ACTIVITY_KIND_CONCURRENT_KERNEL) == CUPTI_SUCCESS &&
         enable(CUPTI_ACTIVITY_KIND_MEMCPY) == CUPTI_SUCCESS &&
         enable(CUPTI_ACTIVITY_KIND_MEMSET) == CUPTI_SUCCESS;
}

Activity take_activity() {
  flush_all(CUPTI_ACTIVITY_FLAG_FLUSH_FORCED);
  const std::lock_guard lock(mutex);
  return std::exchange(collected, {});
}

}  // namespace hone::worker
#else
bool hone::worker::start_recording_activity(const std::string& /*cupti_library*/) { return false; }
hone::worker::Activity hone::worker::take_activity() { return {}; }
#endif
