#include "util/stages.h"

#include <fmt/format.h>

#include <fstream>
#include <map>
#include <mutex>
#include <optional>

namespace hone {
namespace {

struct Total {
  double seconds = 0;
  size_t times = 0;
};

std::mutex mutex;
std::optional<Stopwatch> recording;
std::map<std::string, Total> totals;
size_t most_megabytes = 0;
thread_local int depth = 0;

}  // namespace

size_t private_megabytes() {
  std::ifstream status("/proc/self/status");
  size_t kilobytes = 0;
  for (std::string word; status >> word;) {
    if (word == "RssAnon:") status >> kilobytes;
  }
  return kilobytes / 1000;
}

void start_recording_stages() { recording.emplace(); }

Stage::Stage(const char* name) : name_(name) { ++depth; }

Stage::~Stage() {
  if (--depth > 0 || !recording) return;
  const std::lock_guard lock(mutex);
  totals[name_].seconds += watch_.seconds();
  ++totals[name_].times;
  most_megabytes = std::max(most_megabytes, private_megabytes());
}

std::string describe_stages() {
  if (!recording) return "";
  const std::lock_guard lock(mutex);
  std::string text;
  for (const auto& [name, total] : totals) {
    text += fmt::format("{:<24}{:8.2f} s {:6} times\n", name, total.seconds, total.times);
  }
  return text + fmt::format("{:<24}{:8.2f} s\n{:<24}{:8} MB\n", "in all", recording->seconds(),
                            "memory beside tensors", most_megabytes);
}

}  // namespace hone
