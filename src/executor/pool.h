#pragma once

// The executors of one task, and the work that waits for them.
//
// Each worker has a thread, which takes a share of the queue whenever its executor is free. If that
// is lost, what it had not answered goes back, and it is launched again once work is waiting.
// Orders carry their own state, so nothing else has to be restored.

#include <list>
#include <set>

#include "executor/link.h"
#include "executor/parcel.h"

namespace hone {

class Pool {
 public:
  // Waits for the first worker, whose model of card all others must have.
  Pool(const Task& task, const Placement& placement, const Terms& terms, Progress& progress);
  Pool(const Pool&) = delete;
  Pool& operator=(const Pool&) = delete;
  ~Pool() { close(); }

  const Platform& platform() const { return *platform_; }
  size_t ready_count();

  // Has the order carried out for each item, and reports the answers in their order, on this
  // thread. Throws if no worker is left. `report` may call this again.
  void run(const Order& order, std::vector<std::string> items,
           const std::function<void(size_t, const std::string&)>& report);

 private:
  struct Batch {
    std::string order;
    std::vector<std::string> items;
    std::vector<std::optional<std::string>> answers = {};
    std::vector<int> losses = {};
    std::set<size_t> waiting = {};
  };

  struct Worker {
    Launcher launcher;
    size_t gpu = 0;
    std::string name;
    UniqueFd wake;
    std::shared_ptr<Batch> batch = {};
    std::deque<size_t> in_hand = {};
    bool has_greeted = false;
    bool is_ready = false;
    bool was_ready = false;
    int failures_in_a_row = 0;
    std::thread thread = {};
  };

  // These are called with the mutex held.
  void add_worker(const Launcher& launcher, size_t gpu);
  void admit(Worker& worker, const Opened& opened);
  void deal();

  void note_loss(Worker& worker, const std::string& reason);
  void retire(Worker& worker, const std::string& reason);
  void wait_until(std::unique_lock<std::mutex>& lock, const std::function<bool()>& holds);

  // These run on a worker's thread.
  void keep_alive(Worker& worker);
  std::optional<Frame> hear(Worker& worker, Link& link) const;
  std::string await(Worker& worker, Link& link, FrameKind kind) const;
  void introduce(Worker& worker, Link& link);
  [[noreturn]] void work(Worker& worker, Link& link);
  void pass_on(const Worker& worker, std::string_view log_line);

  void close();

  const Parcel parcel_;
  const std::string assignment_;
  const double silence_seconds_;
  Progress& progress_;

  std::mutex mutex_;
  std::condition_variable answered_;
  std::condition_variable needed_;
  std::atomic<bool> closing_ = false;
  std::list<Worker> workers_;
  std::vector<Worker*> idle_;  // the last has worked most recently, and so has an exam at hand
  size_t living_ = 0;
  size_t ready_ = 0;
  std::optional<Platform> platform_;
  std::deque<std::shared_ptr<Batch>> batches_;  // each from a report of the next
  std::exception_ptr failure_;
  std::set<std::string, std::less<>> warnings_;
};

}  // namespace hone
