#pragma once

#include <vector>

#include "model/provider.h"
#include "util/files.h"

namespace hone {

// Marks a folder of runs, which share one inbox.
constexpr const char* kSuiteFile = "suite.txt";

// A run's inbox/ folder. hone writes N.prompt.md; anyone writes N.reply.md. `hone answer` also
// writes N.meta.json, with the model's name, the tokens and how the reply ended. In a suite's inbox
// the run's name and a dot stand before N.
class Inbox {
 public:
  explicit Inbox(const fs::path& run_folder);

  const fs::path& folder() const { return folder_; }
  fs::path prompt_path(int64_t call) const { return path(call, ".prompt.md"); }
  fs::path reply_path(int64_t call) const { return path(call, ".reply.md"); }

  void post(int64_t call, const std::string& prompt) const;
  // An empty file is no reply yet, unless its meta file says that the model gave just that.
  std::optional<Completion> collect(int64_t call) const;

  std::vector<int64_t> unanswered() const;
  void answer(int64_t call, const Completion& completion) const;

 private:
  fs::path path(int64_t call, const char* suffix) const {
    return folder_ / (prefix_ + std::to_string(call) + suffix);
  }

  fs::path folder_;
  std::string prefix_;
};

}  // namespace hone
