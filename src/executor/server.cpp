#include "executor/server.h"

#include <fmt/format.h>

#include "executor/gpus.h"
#include "executor/orders.h"
#include "executor/parcel.h"
#include "util/exit_status.h"
#include "util/host_name.h"

namespace hone {
namespace {

bool gpu_exists(const std::string& name) try {
  WorkerProcess(worker_command({fmt::format("{}={}", kVisibleGpus, name)}))
      .require(Identify{Target::cuda});
  return true;
} catch (const MachineError&) {
  return false;
}

[[noreturn]] void serve(Uplink& uplink) {
  const auto seat = unpack<Seat>(uplink.receive().body);
  const fs::path folder = uplink.scratch() / "task";
  Frame frame = uplink.receive();
  for (; frame.kind == FrameKind::file; frame = uplink.receive())
    store_piece(unpack<FilePiece>(frame.body), folder);
  const auto assignment = unpack<Assignment>(frame.body);
  const Task task = task_of(assignment, folder);
  const size_t gpus = task.target == Target::cuda ? take_seat(seat, gpu_exists) : 0;

  const Terms& terms = assignment.terms;
  Progress progress;
  Machine machine(task.target, terms.timer);
  const auto evaluator = make_evaluator(task, machine, progress, terms.seed, terms.rigour);
  uplink.send({FrameKind::answer, pack(Opened{evaluator->machine(), host_name(), gpus})});
  follow_orders(*evaluator, uplink);
}

}  // namespace

int run_executor() {
  if (isatty(STDIN_FILENO) != 0) {
    throw UsageError(
        "`hone executor` is started by another hone's --on, through a launcher without a terminal");
  }
  Uplink& uplink = Uplink::open();
  try {
    serve(uplink);
  } catch (const std::exception& error) {
    const FrameKind kind = status_for(error) == kBadUsage ? FrameKind::refusal : FrameKind::failure;
    send_after_grace(uplink, {kind, error.what()});
  }
  // The coordinator hangs up, which ends the process.
  while (true) uplink.receive();
}

}  // namespace hone
