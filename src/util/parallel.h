#pragma once

#include <condition_variable>
#include <deque>
#include <functional>
#include <future>
#include <mutex>
#include <thread>
#include <vector>

namespace hone {

// The cores this process may run on, which under a scheduler is fewer than the machine has.
size_t core_count();

// Calls `body(first, count)` for consecutive chunks of [0, total) on all cores. The chunks do not
// depend on the number of cores. No OpenMP: its idle threads spin, and would disturb a CPU timing.
void for_each_chunk(size_t total, size_t chunk, const std::function<void(size_t, size_t)>& body);

// Runs jobs in order of arrival. Jobs that have not started when it is destroyed are dropped.
class ThreadPool {
 public:
  explicit ThreadPool(size_t threads);
  ThreadPool(const ThreadPool&) = delete;
  ThreadPool& operator=(const ThreadPool&) = delete;
  ~ThreadPool();

  template <typename Job>
  auto submit(Job job) {
    auto task = std::make_shared<std::packaged_task<decltype(job())()>>(std::move(job));
    auto result = task->get_future().share();
    enqueue([task] { (*task)(); });
    return result;
  }

  void wait_until_idle();

 private:
  void enqueue(std::function<void()> job);
  void serve();

  std::mutex mutex_;
  std::condition_variable changed_;
  std::deque<std::function<void()>> waiting_;
  size_t running_ = 0;
  bool closing_ = false;
  std::vector<std::thread> threads_;
};

}  // namespace hone
