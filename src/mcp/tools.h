#pragma once

#include <memory>

#include "mcp/job.h"

namespace hone {

// hone's commands as tools for an agent. May be called from several threads.
class Tools {
 public:
  // `config` is the settings file for searches, if any. The user names it, never the agent.
  explicit Tools(std::string config) : config_(std::move(config)) {}

  // As tools/list gives them.
  static OrderedJson descriptions();
  static bool exists(const std::string& name);

  // A job's report. Throws a UsageError for arguments that do not fit the tool.
  OrderedJson call(const std::string& name, const OrderedJson& arguments,
                   const std::atomic<bool>& abandoned);

 private:
  int64_t start(const std::string& name, const OrderedJson& arguments);
  std::shared_ptr<Job> job(int64_t number);

  std::string config_;
  std::mutex mutex_;
  std::vector<std::shared_ptr<Job>> jobs_;
};

}  // namespace hone
