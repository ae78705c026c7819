// hone-inject.so. The CUDA driver loads it into a user's program, which is so measured unchanged.

#include <unistd.h>

#include <chrono>
#include <cstdlib>
#include <fstream>

#include "protocol/injection.h"
#include "util/json.h"
#include "worker/cuda/activity.h"
#include "worker/inject/copies.h"

namespace hone::worker {
namespace {

std::string record_folder;
pid_t recording_process = 0;

void write_record() {
  // A forked child inherits this handler.
  if (getpid() != recording_process) return;
  const Activity activity = take_activity();
  const KeptCopies copies = take_copies();
  uint64_t paused_ns = 0;
  for (const auto& [start_ns, length_ns] : copies.pauses)
    paused_ns += start_ns + length_ns < activity.last_end_ns ? length_ns : 0;
  Json summary = {{"first_ns", activity.first_start_ns},
                  {"last_ns", activity.last_end_ns},
                  {"paused_ns", paused_ns},
                  {"kernels", Json::array()},
                  {"copies", Json::array()}};
  for (const auto& [name, entry] : activity.by_name) {
    const KernelRun& run = entry.first;
    summary["kernels"].push_back({{"name", name},
                                  {"launches", run.launches},
                                  {"us", run.us},
                                  {"blocks", run.blocks},
                                  {"threads", run.threads},
                                  {"registers", run.registers},
                                  {"shared_bytes", run.shared_bytes}});
  }
  const std::string stem =
      record_folder + "/" +
      std::to_string(std::chrono::system_clock::now().time_since_epoch().count());
  std::ofstream data(stem + ".bin", std::ios::binary);
  for (const auto& [bytes, of_size] : copies.by_size) {
    summary["copies"].push_back(
        {{"bytes", bytes}, {"count", of_size.count}, {"kept", of_size.last.size()}});
    for (const std::string& copy : of_size.last) data << copy;
  }
  std::ofstream(stem + ".json") << to_line(summary);
}

}  // namespace
}  // namespace hone::worker

// NOLINTNEXTLINE(readability-identifier-naming): the driver calls it by this name
extern "C" __attribute__((visibility("default"))) int InitializeInjection() {
  using namespace hone;
  const char* folder = std::getenv(kRecordVariable);
  const char* cupti = std::getenv(kCuptiVariable);
  if (folder == nullptr || cupti == nullptr || worker::recording_process != 0) return 1;
  worker::record_folder = folder;
  worker::recording_process = getpid();
  if (worker::start_keeping_copies(cupti) && worker::start_recording_activity(cupti))
    std::atexit(worker::write_record);
  return 1;
}
