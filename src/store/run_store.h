#pragma once

#include <map>

#include "store/folder_claim.h"
#include "store/history.h"

namespace hone {

// A run, in DIR/run.db: the task's files, the settings, and every prompt, reply, source and
// verdict. It holds no path and no binary, so the folder can move. The search keeps no other
// state, which is why resuming is the same as going on.
class RunStore {
 public:
  static bool exists_in(const fs::path& folder) { return fs::exists(folder / "run.db"); }

  // Opens a run. A second process on the same folder is refused, on any machine.
  explicit RunStore(const fs::path& folder);
  // Creates one.
  RunStore(const fs::path& folder, const TaskFiles& files, const std::string& settings,
           const std::optional<Candidate>& start);

  const fs::path& folder() const { return folder_; }
  TaskFiles task_files();

  std::optional<std::string> get(const std::string& key);
  void set(const std::string& key, const std::string& value);
  std::string settings() { return get("settings").value(); }
  void set_settings(const std::string& settings) { set("settings", settings); }

  void add_calls(const std::vector<ModelCall>& calls);
  // The reply and what it gave, at once.
  void add_reply(const ModelCall& call, const Completion& reply, const Yield& yield);
  Usage usage();
  // By ModelCall::asked.
  std::map<int64_t, Usage> usage_by_model();

  int64_t add_candidate(const Candidate& candidate);
  void set_verdict(int64_t candidate, const std::string& device, const Verdict& verdict);
  void set_tuning(int64_t candidate, const std::string& device, const std::string& tuning);
  void set_profile(int64_t candidate, const std::string& device, const ProfileNote& profile);
  // With no device, no candidate has a verdict.
  History history(const std::string& device = "") { return {database_, device}; }

  void add_trial(int64_t candidate, const std::string& device, const std::string& setting,
                 const Verdict& verdict);
  std::map<std::string, Verdict> trials(int64_t candidate, const std::string& device);
  int64_t trial_count();

  template <typename Body>
  void transaction(const Body& body) {
    database_.transaction(body);
  }

 private:
  void count_reply(int64_t asked, const Completion& reply);
  void insert_calls(const std::vector<ModelCall>& calls);

  fs::path folder_;
  FolderClaim claim_;
  Database database_;
  std::mutex usage_mutex_;
  Usage usage_;
  std::map<int64_t, Usage> usage_by_model_;
};

}  // namespace hone
