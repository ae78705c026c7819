#pragma once

// Whole runs on the CPU target. The replies are scripted, so these are tests, not results.

#include "support/model_server.h"
#include "support/support.h"
#include "task/task_folder.h"
#include "util/json.h"
#include "util/text.h"

namespace hone::test {

using Words = std::vector<std::string>;
using Replies = std::vector<Served>;

class Optimize : public testing::Test {
 protected:
  // The start with another nap, such as "0;" or "500;  // tune: 0, 500".
  static std::string napping(const std::string& nap) {
    return replace_all(load_task("tests/data/sleepy").files.at("kernel.cpp"), "3000;", nap);
  }
  static std::string reply_with(const std::string& source) {
    return "Idea: nap less.\n" + fenced(source, "cpp");
  }
  static Words model_at(const ModelServer& server) {
    return {"--model", "openai:m", "--base-url", server.base_url()};
  }

  fs::path path(const std::string& name) const { return folder_.path() / name; }
  std::string text(const std::string& name) const { return read_text_or_throw(path(name)); }
  TaskFiles& files() { return files_; }

  Ran start(Words flags, const Words& more = {}, const Words& environment = {}) {
    write_task(path("task"), files_);
    flags.insert(flags.begin(), {"optimize", path("task"), "--out", path("run"), "--json"});
    flags.insert(flags.end(), more.begin(), more.end());
    return run_hone(flags, environment);
  }

  Ran resume(Words flags = {}, const std::string& name = "run") {
    flags.insert(flags.begin(), {"optimize", "--resume", path(name), "--json"});
    return run_hone(flags);
  }

 private:
  TemporaryFolder folder_;
  TaskFiles files_ = load_task("tests/data/sleepy").files;
};

}  // namespace hone::test
