#include "judge/machine.h"

#include "compile/diagnostics.h"
#include "util/embedded.h"

namespace hone {

Machine::Machine(Target target, GpuTimer timer) : target_(target) {
  WorkerProcess worker;
  facts_ = worker.require(Identify{target}).facts;
  const Toolchain toolchain = Toolchain::detect();
  const bool cuda = target == Target::cuda;
  builder_ = std::make_unique<Builder>(
      toolchain, cuda ? architecture_for(facts_.capability, toolchain.require_cuda()) : "",
      cache_folder() / "builds");
  if (!cuda) return;

  const Build evict =
      builder_->start({Language::cuda, "evict.cu", embedded_file("runtime/evict.cu")}).get();
  if (!evict.succeeded()) {
    throw MachineError("nvcc cannot compile for this card (sm_" + builder_->architecture() +
                       "):\n" + condense_errors(evict.log));
  }
  open_ = {timer == GpuTimer::cupti ? toolchain.require_cuda().cupti : "", evict.library};
  take_device(worker);
}

std::unique_ptr<WorkerProcess> Machine::open_worker() {
  // On the CPU, compilers would compete with the kernel being timed.
  if (target_ == Target::cpu) builder_->wait_until_idle();
  auto worker = std::make_unique<WorkerProcess>();
  worker->require(Identify{target_});
  take_device(*worker);
  return worker;
}

void Machine::take_device(WorkerProcess& worker) {
  // Not under TMPDIR, which differs between users and jobs that share the device.
  worker.hold(FileLock::acquire("/tmp/hone-" + facts_.uuid + ".lock"));
  const DeviceFacts opened = worker.require(open_).facts;
  if (proved_ && opened.timer != facts_.timer) {
    throw MachineError("CUPTI works only at times here; pass --timer events");
  }
  facts_ = opened;
  proved_ = true;
}

}  // namespace hone
