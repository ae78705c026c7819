#include "worker/host_rules.h"

#include <dlfcn.h>
#include <fmt/format.h>
#include <link.h>
#include <pthread.h>

#include <array>
#include <atomic>
#include <thread>

#include "util/clock.h"
#include "util/files.h"
#include "worker/device.h"

namespace hone::worker {
namespace {

constexpr double kThreadExitSeconds = 2;
constexpr const char* kThreadComplaint =
    "it left a host thread running, which could work outside the timer. Join every thread before "
    "`run` returns, or use OpenMP";

constexpr std::array kReadyMade = {"libcublas",   "libcudnn",    "libcufft", "libcurand",
                                   "libcusolver", "libcusparse", "libnpp",   "libcutensor",
                                   "libblas",     "libopenblas", "libblis",  "liblapack",
                                   "libmkl",      "libfftw",     "libdnnl"};

std::atomic<int> all_threads = 1;
std::atomic<int> task_threads = 0;

// A kernel starts threads itself or through std::thread.
bool is_task_code(const void* address) {
  Dl_info info{};
  if (dladdr(address, &info) == 0) return true;
  const std::string file = fs::path(info.dli_fname).filename();
  return file == "library.so" || file.starts_with("libstdc++");
}

// Counts a thread from before it starts until its function is left, by return or by pthread_exit.
class CountedThread {
 public:
  CountedThread(void* (*function)(void*), void* argument, bool of_task)
      : function_(function), argument_(argument), of_task_(of_task) {
    count(1);
  }
  CountedThread(const CountedThread&) = delete;
  CountedThread& operator=(const CountedThread&) = delete;
  ~CountedThread() { count(-1); }

  static void* run(void* pointer) {
    const std::unique_ptr<CountedThread> self(static_cast<CountedThread*>(pointer));
    return self->function_(self->argument_);
  }

 private:
  void count(int change) const {
    all_threads += change;
    if (of_task_) task_threads += change;
  }

  void* (*function_)(void*);
  void* argument_;
  bool of_task_;
};

}  // namespace

void require_no_stray_thread() {
  if (task_threads > 0) throw Rejected(Status::invalid, kThreadComplaint);
}

void require_no_hidden_thread() {
  // A thread that has ended stays listed for a moment.
  const Deadline deadline(kThreadExitSeconds);
  std::error_code ignored;
  while (std::distance(fs::directory_iterator("/proc/self/task", ignored), {}) > all_threads) {
    if (deadline.passed()) throw Rejected(Status::invalid, kThreadComplaint);
    std::this_thread::sleep_for(std::chrono::microseconds(100));
  }
}

void require_no_vendor_library() {
  std::string found;
  dl_iterate_phdr(
      [](dl_phdr_info* object, size_t /*size*/, void* result) {
        const std::string file = fs::path(object->dlpi_name).filename();
        for (const char* name : kReadyMade) {
          if (file.starts_with(name)) *static_cast<std::string*>(result) = file;
        }
        return 0;
      },
      &found);
  if (found.empty()) return;
  throw Rejected(Status::invalid, fmt::format("it loads {} at run time, and this task allows no "
                                              "`libraries`. Write the algorithm itself",
                                              found));
}

unsigned long long library_loads() {
  unsigned long long loads = 0;
  dl_iterate_phdr(
      [](dl_phdr_info* object, size_t /*size*/, void* result) {
        *static_cast<unsigned long long*>(result) = object->dlpi_adds;
        return 1;
      },
      &loads);
  return loads;
}

}  // namespace hone::worker

// Stands before the C library's, for every library in this process.
// NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): glibc's names are reserved
extern "C" int pthread_create(pthread_t* thread, const pthread_attr_t* attributes,
                              void* (*function)(void*), void* argument) noexcept {
  using hone::worker::CountedThread;
  static const auto next =
      reinterpret_cast<decltype(&pthread_create)>(dlsym(RTLD_NEXT, "pthread_create"));
  auto* counted = new (std::nothrow)
      CountedThread(function, argument, hone::worker::is_task_code(__builtin_return_address(0)));
  const int error =
      counted == nullptr ? EAGAIN : next(thread, attributes, CountedThread::run, counted);
  if (error != 0) delete counted;
  return error;
}
