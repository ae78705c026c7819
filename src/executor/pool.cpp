#include "executor/pool.h"

#include <fmt/format.h>
#include <sys/eventfd.h>

#include "util/open_file_limit.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr double kUsualSilenceSeconds = 120;
constexpr size_t kLargestShare = 32;
constexpr size_t kMostUnsentBytes = size_t{1} << 20;
// Launches of one worker that answer nothing, and workers that are lost over one item.
constexpr int kMostFailuresInARow = 4;
constexpr int kMostLossesOfAnItem = 10;
constexpr std::chrono::seconds kPauseForEachFailure(3);
constexpr std::string_view kWarningMark = "hone: ";

// Unwinds a worker's thread.
struct Closing {};

// Launching it again would change nothing.
class Unfit : public MachineError {
 public:
  using MachineError::MachineError;
};

}  // namespace

Pool::Pool(const Task& task, const Placement& placement, const Terms& terms, Progress& progress)
    : parcel_(task),
      assignment_(pack(Assignment{task.files, task.precisions, terms})),
      silence_seconds_(placement.silence_seconds.value_or(kUsualSilenceSeconds)),
      progress_(progress) {
  const std::vector<Launcher> launchers = launchers_for(placement, task.target);
  raise_open_file_limit();  // a worker takes four
  progress.step("waiting for a worker");
  try {
    std::unique_lock lock(mutex_);
    for (const Launcher& launcher : launchers) add_worker(launcher, 0);
    wait_until(lock, [this] { return platform_.has_value(); });
  } catch (...) {
    close();
    throw;
  }
}

void Pool::close() {
  {
    const std::lock_guard lock(mutex_);
    closing_ = true;
  }
  needed_.notify_all();
  for (const Worker& worker : workers_) eventfd_write(worker.wake.get(), 1);
  for (Worker& worker : workers_) {
    if (worker.thread.joinable()) worker.thread.join();
  }
}

size_t Pool::ready_count() {
  const std::lock_guard lock(mutex_);
  return ready_;
}

void Pool::run(const Order& order, std::vector<std::string> items,
               const std::function<void(size_t, const std::string&)>& report) {
  const size_t count = items.size();
  const auto batch = std::make_shared<Batch>(Batch{pack(order), std::move(items)});
  batch->answers.resize(count);
  batch->losses.resize(count);
  for (size_t i = 0; i < count; ++i) batch->waiting.insert(i);
  std::unique_lock lock(mutex_);
  batches_.push_front(batch);
  deal();
  // Also where another could do it all: the lost are wanted back for the next batch.
  needed_.notify_all();
  for (size_t i = 0; i < count; ++i) {
    wait_until(lock, [&] { return batch->answers[i].has_value(); });
    lock.unlock();
    report(i, *batch->answers[i]);
    lock.lock();
  }
  batches_.pop_front();
}

void Pool::wait_until(std::unique_lock<std::mutex>& lock, const std::function<bool()>& holds) {
  answered_.wait(lock, [&] { return holds() || failure_; });
  if (!holds()) std::rethrow_exception(failure_);
}

void Pool::add_worker(const Launcher& launcher, size_t gpu) {
  Worker& worker = workers_.emplace_back(
      Worker{launcher, gpu, fmt::format("worker {} ({})", workers_.size() + 1, launcher.place),
             UniqueFd(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK))});
  if (!worker.wake.valid()) throw MachineError("cannot add a worker: " + system_reason());
  worker.thread = std::thread([this, &worker] { keep_alive(worker); });
  ++living_;
}

void Pool::admit(Worker& worker, const Opened& opened) {
  if (closing_) throw Closing();
  for (size_t gpu = 1; !worker.was_ready && gpu < opened.gpus; ++gpu)
    add_worker(worker.launcher, gpu);
  if (!platform_) platform_ = opened.platform;
  const std::string identity = opened.platform.facts.timing_identity();
  if (identity != platform_->facts.timing_identity()) {
    throw Unfit(fmt::format("its times, on {}, cannot be compared with those on {}", identity,
                            platform_->facts.timing_identity()));
  }
  progress_.step(
      fmt::format("{} is ready on {}: {}", worker.name, opened.host, opened.platform.facts.name));
  worker.is_ready = worker.was_ready = true;
  ++ready_;
  idle_.insert(idle_.begin(), &worker);
  deal();
  answered_.notify_all();
}

// A share is several items, which then compile side by side and use one CUDA context. Shares
// shrink with the queue, so that all workers end at about the same time.
void Pool::deal() {
  for (const auto& batch : batches_) {
    std::set<size_t>& waiting = batch->waiting;
    for (; !waiting.empty() && !idle_.empty(); idle_.pop_back()) {
      Worker& worker = *idle_.back();
      const size_t share = std::min(kLargestShare, (waiting.size() + ready_ - 1) / ready_);
      while (worker.in_hand.size() < share)
        worker.in_hand.push_back(waiting.extract(waiting.begin()).value());
      worker.batch = batch;
      eventfd_write(worker.wake.get(), 1);
    }
  }
}

void Pool::note_loss(Worker& worker, const std::string& reason) {
  // An idle job that reaches its time limit has done nothing wrong.
  const bool was_idle = std::erase(idle_, &worker) > 0;
  if (!was_idle) ++worker.failures_in_a_row;
  if (std::exchange(worker.is_ready, false)) --ready_;
  if (!worker.in_hand.empty()) {
    if (++worker.batch->losses[worker.in_hand.front()] == kMostLossesOfAnItem) {
      failure_ = std::make_exception_ptr(MachineError(fmt::format(
          "{} workers were lost over one kernel; give them more time or memory. The last: {}",
          kMostLossesOfAnItem, reason)));
      answered_.notify_all();
    }
    worker.batch->waiting.insert(worker.in_hand.begin(), worker.in_hand.end());
    worker.in_hand.clear();
  }
  deal();
  needed_.notify_all();
}

void Pool::retire(Worker& worker, const std::string& reason) {
  const std::string text = fmt::format("{} is given up: {}", worker.name, reason);
  if (--living_ == 0) {
    if (!failure_) failure_ = std::make_exception_ptr(MachineError(text + "\nNo worker is left."));
    answered_.notify_all();
  } else if (warnings_.insert(worker.launcher.place + reason).second) {
    progress_.warn(text);
  }
}

void Pool::keep_alive(Worker& worker) {
  while (true) {
    std::optional<Link> link;  // outlives the lock, since it takes time to end
    std::string reason;
    bool is_unfit = false;
    try {
      link.emplace(worker.launcher, silence_seconds_,
                   [&](std::string_view line) { pass_on(worker, line); });
      introduce(worker, *link);
      work(worker, *link);
    } catch (const Closing&) {
      return;
    } catch (const UsageError&) {
      const std::lock_guard lock(mutex_);
      failure_ = std::current_exception();
      answered_.notify_all();
      return;
    } catch (const std::exception& error) {
      reason = error.what();
      is_unfit = dynamic_cast<const Unfit*>(&error) != nullptr;
    }
    std::unique_lock lock(mutex_);
    note_loss(worker, reason);
    if (is_unfit || !worker.has_greeted || worker.failures_in_a_row >= kMostFailuresInARow)
      return retire(worker, reason);
    progress_.warn(
        fmt::format("{} is lost, and its work goes to the next: {}", worker.name, reason));
    lock.unlock();
    link.reset();
    lock.lock();
    needed_.wait_for(lock, std::max(0, worker.failures_in_a_row - 1) * kPauseForEachFailure,
                     [this] { return closing_.load(); });
    needed_.wait(lock, [this] { return closing_ || !platform_ || !batches_.empty(); });
    if (closing_) return;
  }
}

std::optional<Frame> Pool::hear(Worker& worker, Link& link) const {
  if (closing_) throw Closing();
  auto frame = link.receive(worker.wake.get());
  if (frame && frame->kind == FrameKind::refusal) throw UsageError(frame->body);
  if (!frame || frame->kind != FrameKind::failure) return frame;
  if (!worker.was_ready) throw Unfit(frame->body);
  throw MachineError(frame->body);
}

std::string Pool::await(Worker& worker, Link& link, FrameKind kind) const {
  while (true) {
    if (auto frame = hear(worker, link); frame && frame->kind == kind)
      return std::move(frame->body);
  }
}

void Pool::introduce(Worker& worker, Link& link) {
  std::string version;
  try {
    version = await(worker, link, FrameKind::hello);
  } catch (const MachineError& error) {
    if (worker.has_greeted) throw;
    throw MachineError(
        fmt::format("{}\nNo executor answered. If the launcher got through, hone {} is not there, "
                    "on the PATH or at --remote-hone.",
                    error.what(), executor_version()));
  }
  if (version != executor_version()) {
    throw Unfit(fmt::format(
        "the hone there is {}, and this one is {}. Install the same version on both, or name it "
        "with --remote-hone",
        shorten(version, 80), executor_version()));
  }
  worker.has_greeted = true;
  const bool counts = worker.gpu == 0 && !worker.was_ready && worker.launcher.most_gpus > 1;
  link.send({FrameKind::seat, pack(Seat{worker.gpu, counts ? worker.launcher.most_gpus : 0})});
  parcel_.for_each_piece([&](const FilePiece& piece) {
    link.send({FrameKind::file, pack(piece)});
    while (link.unsent_bytes() > kMostUnsentBytes) hear(worker, link);
  });
  link.send({FrameKind::open, assignment_});
  const auto opened = unpack<Opened>(await(worker, link, FrameKind::answer));
  const std::lock_guard lock(mutex_);
  admit(worker, opened);
}

void Pool::work(Worker& worker, Link& link) {
  bool is_ordered = false;
  for (std::optional<Frame> frame;; frame = hear(worker, link)) {
    const std::lock_guard lock(mutex_);
    if (is_ordered && frame && frame->kind == FrameKind::answer) {
      worker.batch->answers[worker.in_hand.front()] = std::move(frame->body);
      worker.in_hand.pop_front();
      worker.failures_in_a_row = 0;
      answered_.notify_all();
      if (!worker.in_hand.empty()) continue;
      is_ordered = false;
      idle_.push_back(&worker);
      deal();
    }
    if (is_ordered || worker.in_hand.empty()) continue;
    for (const size_t i : worker.in_hand) link.send({FrameKind::item, worker.batch->items[i]});
    link.send({FrameKind::order, worker.batch->order});
    is_ordered = true;
  }
}

// Every worker would give the same warnings about a task.
void Pool::pass_on(const Worker& worker, std::string_view log_line) {
  if (!log_line.starts_with(kWarningMark))
    return progress_.step(fmt::format("{}: {}", worker.name, log_line));
  const std::lock_guard lock(mutex_);
  if (warnings_.emplace(log_line).second)
    progress_.warn(fmt::format("{}: {}", worker.name, log_line.substr(kWarningMark.size())));
}

}  // namespace hone
