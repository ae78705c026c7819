#include "judge/machine.h"

#include "compile/diagnostics.h"
#include "util/embedded.h"

namespace hone {
namespace {

// cuInit opens the device files, and names its threads.
std::vector<fs::path> what_cuda_writes() {
  std::vector<fs::path> paths = {"/proc/self/task", "/dev/dxg"};
  for (const auto& entry : fs::directory_iterator("/dev")) {
    if (entry.path().filename().string().starts_with("nvidia")) paths.push_back(entry.path());
  }
  return paths;
}

}  // namespace

Machine::Machine(Target target, GpuTimer timer) : target_(target) {
  facts_ = WorkerProcess(worker_command()).require(Identify{target}).facts;
  const Toolchain toolchain = Toolchain::detect();
  std::string architecture;
  if (target == Target::cuda) {
    architecture = architecture_for(facts_.capability, toolchain.require_cuda());
    if (timer == GpuTimer::cupti) open_.cupti_library = toolchain.require_cuda().cupti;
  }
  // The most protection under which a known kernel still builds and runs.
  for (const Protections protections :
       {Protections{true, true}, {false, true}, {true, false}, {false, false}}) {
    builder_ =
        std::make_unique<Builder>(toolchain, architecture, cache_folder() / "builds", protections);
    try {
      prove();
      return;
    } catch (const MachineError&) {
      if (!protections.files && !protections.network) throw;
    }
  }
}

void Machine::prove() {
  Recipe known = target_ == Target::cuda
                     ? Recipe{Language::cuda, "evict.cu", embedded_file("runtime/evict.cu")}
                     : Recipe{Language::cpp, "known.cpp", "#include <cmath>\n#include <omp.h>\n"};
  known.trust = Trust::none;
  const Build build = builder_->start(known).get();
  if (!build.succeeded()) {
    throw MachineError("the compiler cannot build for " + facts_.name + ":\n" +
                       condense_errors(build.log));
  }
  open_.evict_library = build.library;
  facts_.timer.clear();
  open_worker_for({});
}

std::unique_ptr<WorkerProcess> Machine::open_worker() { return open(worker_command()); }

std::unique_ptr<WorkerProcess> Machine::open_worker_for(std::vector<fs::path> libraries) {
  libraries.emplace_back(open_.evict_library);
  return open(confined(worker_command(), builder_->protections(), builder_->toolchain(),
                       std::move(libraries),
                       target_ == Target::cuda ? what_cuda_writes() : std::vector<fs::path>()));
}

std::unique_ptr<WorkerProcess> Machine::open(const Command& command) {
  // On the CPU, compilers would compete with the kernel being timed.
  if (target_ == Target::cpu) builder_->wait_until_idle();
  auto worker = std::make_unique<WorkerProcess>(command);
  worker->require(Identify{target_});
  // Not under TMPDIR, which differs between users and jobs that share the device.
  worker->hold(FileLock::acquire("/tmp/hone-" + facts_.uuid + ".lock"));
  const DeviceFacts opened = worker->require(open_).facts;
  if (!facts_.timer.empty() && opened.timer != facts_.timer) {
    throw MachineError("CUPTI works only at times here; pass --timer events");
  }
  facts_ = opened;
  return worker;
}

}  // namespace hone
