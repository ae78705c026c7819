#pragma once

#include <atomic>
#include <memory>

#include "compile/builder.h"
#include "judge/worker_process.h"

namespace hone {

enum class GpuTimer { cupti, events };
constexpr EnumNames<GpuTimer, 2> kGpuTimerNames{{"cupti", "events"}};

// The device that a target runs on here, and the compilers for it. Threads may share it.
class Machine {
 public:
  // Throws a MachineError if this machine cannot run the target.
  explicit Machine(Target target, GpuTimer timer = GpuTimer::cupti);

  Target target() const { return target_; }
  const DeviceFacts& facts() const { return facts_; }
  Builder& builder() { return *builder_; }

  // A fresh worker that has the device to itself until it is destroyed, also against other hone
  // processes. Waits its turn, so a thread must not ask for a second one.
  std::unique_ptr<WorkerProcess> open_worker();
  // The same for candidates: confined, and able to read only these of all the builds.
  std::unique_ptr<WorkerProcess> open_worker_for(std::vector<fs::path> libraries);
  // The same under the sanitizer or profiler that `command` starts, which may write to `scratch`.
  // A profiler loads its parts at the first launch, so it is given one before it is confined.
  enum class Warming { none, known_kernel };
  std::unique_ptr<WorkerProcess> open_sanitized_worker(const Command& command,
                                                       std::vector<fs::path> libraries,
                                                       const fs::path& scratch,
                                                       Warming warming = Warming::none);

  // For a program that is no worker: what confines it, and the device to itself.
  std::vector<std::string> flags_for(std::vector<fs::path> readable,
                                     std::vector<fs::path> writable) const;
  FileLock wait_for_turn();

  // Keeps the GPU from other processes from now on. This one's workers then open it and copy side
  // by side, and take turns only to run kernels. No sanitizer, program or PyTorch may follow.
  void keep_for_many_workers() { kept_ = wait_for_turn(); }

 private:
  void prove();
  std::unique_ptr<WorkerProcess> start(const Command& command, const Identify& identify);
  std::unique_ptr<WorkerProcess> open(const Command& command);

  Target target_;
  DeviceFacts facts_;
  std::unique_ptr<Builder> builder_;
  Open open_;
  std::atomic<bool> said_waiting_ = false;
  std::optional<FileLock> kept_;
  std::mutex turn_among_workers_;
};

}  // namespace hone
