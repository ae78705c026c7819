#include "judge/machine.h"

#include <fmt/format.h>

#include <future>

#include "compile/diagnostics.h"
#include "util/embedded.h"
#include "util/progress.h"
#include "util/stages.h"

namespace hone {
namespace {

// A longer wait without a word looks like a hang.
constexpr std::chrono::seconds kSilentWait(3);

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
  return open(confined(worker_command(), flags_for(std::move(libraries), {})));
}

std::unique_ptr<WorkerProcess> Machine::open_sanitized_worker(const Command& command,
                                                              std::vector<fs::path> libraries,
                                                              const fs::path& scratch,
                                                              Warming warming) {
  libraries.emplace_back(worker_program());  // for the line numbers in a report
  auto worker = start(command, {target_, true});
  worker->require(Open{"", warming == Warming::known_kernel ? open_.evict_library : "",
                       flags_for(std::move(libraries), {scratch})});
  return worker;
}

std::vector<std::string> Machine::flags_for(std::vector<fs::path> readable,
                                            std::vector<fs::path> writable) const {
  if (target_ == Target::cuda) {
    for (fs::path& path : what_cuda_writes()) writable.push_back(std::move(path));
  }
  return confinement_flags(builder_->protections(), builder_->toolchain(), std::move(readable),
                           writable);
}

FileLock Machine::wait_for_turn() {
  const Stage stage("waiting for the device");
  // Not under TMPDIR, which differs between users and jobs that share the device.
  const fs::path path = "/tmp/hone-" + facts_.uuid + ".lock";
  auto turn = std::async(std::launch::async, FileLock::acquire, path);
  if (!said_waiting_ && turn.wait_for(kSilentWait) == std::future_status::timeout) {
    said_waiting_ = true;
    Progress().warn(fmt::format("taking turns on {} with another hone process, which holds {}",
                                facts_.name, path.string()));
  }
  return turn.get();
}

std::unique_ptr<WorkerProcess> Machine::start(const Command& command, const Identify& identify) {
  // On the CPU, compilers would compete with the kernel being timed.
  if (target_ == Target::cpu) {
    const Stage stage("waiting for compilers");
    builder_->wait_until_idle();
  }
  // A sanitizer gives up on a worker that is slow to start the driver, which then waits for it for
  // ever. So it is started only once it is its turn.
  std::optional<FileLock> turn;
  if (identify.sanitized) turn = wait_for_turn();
  auto worker = std::make_unique<WorkerProcess>(command);
  {
    const Stage stage("starting workers");
    worker->require(identify);
  }
  if (kept_) {
    worker->take_turns_by(turn_among_workers_);
  } else {
    worker->hold(turn ? std::move(*turn) : wait_for_turn());
  }
  return worker;
}

std::unique_ptr<WorkerProcess> Machine::open(const Command& command) {
  auto worker = start(command, {target_});
  const Stage stage("opening the device");
  const DeviceFacts opened = worker->require(open_).facts;
  if (facts_.timer.empty()) facts_ = opened;
  if (opened.timer != facts_.timer)
    throw MachineError("CUPTI works only at times here; pass --timer events");
  return worker;
}

}  // namespace hone
