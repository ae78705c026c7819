#pragma once

#include <atomic>
#include <mutex>

#include "util/json.h"
#include "util/process.h"

namespace hone {

// One hone command in a process of its own, so that it can outlast a request and be cancelled.
class Job {
 public:
  enum class Keys { withheld, passed };

  // `run_folder` is that of `hone optimize`, else empty.
  Job(const std::vector<std::string>& arguments, Keys keys, fs::path run_folder);
  Job(const Job&) = delete;
  Job& operator=(const Job&) = delete;
  ~Job() { cancel(); }

  // Until it ends, the deadline passes or `give_up` is set.
  void wait(const Deadline& deadline, const std::atomic<bool>& give_up);
  void cancel();

  // `state` is running, done, waiting, failed or cancelled.
  OrderedJson report();

 private:
  bool has_ended();

  TemporaryFolder files_;
  fs::path run_folder_;
  std::mutex mutex_;
  Process process_;
  bool ended_ = false;
  bool cancelled_ = false;
};

}  // namespace hone
