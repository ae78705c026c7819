#include "mcp/job.h"

#include <fstream>
#include <thread>

#include "model/inbox.h"
#include "util/exit_status.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr std::streamoff kProgressBytes = 2000;
constexpr double kEndingSeconds = 5;

Command command_for(const std::vector<std::string>& arguments, Job::Keys keys,
                    const fs::path& files) {
  Command command{{executable_folder() / "hone"},
                  {},
                  inherited({"HOME", "XDG_CACHE_HOME", "TMPDIR", "CXX", "CUDACXX", "CUDA_HOME",
                             "CC", "FC", "HONE_PYTHON", "PYTHONPATH", "HONE_REFERENCES"}),
                  {},
                  files / "results",
                  files / "progress"};
  command.words.insert(command.words.end(), arguments.begin(), arguments.end());
  if (keys == Job::Keys::passed) {
    command.environment.clear();
    for (char** entry = environ; *entry != nullptr; ++entry)
      command.environment.emplace_back(*entry);
  }
  return command;
}

std::string last_lines(const fs::path& path) {
  std::ifstream file(path, std::ios::binary | std::ios::ate);
  const std::streamoff skipped = std::max<std::streamoff>(0, file.tellg() - kProgressBytes);
  file.seekg(skipped);
  const std::string text(std::istreambuf_iterator<char>(file), {});
  return std::string(trim(std::string_view(text).substr(skipped > 0 ? text.find('\n') + 1 : 0)));
}

}  // namespace

Job::Job(const std::vector<std::string>& arguments, Keys keys, fs::path run_folder)
    : run_folder_(std::move(run_folder)), process_(command_for(arguments, keys, files_.path())) {}

bool Job::has_ended() {
  const std::lock_guard lock(mutex_);
  if (!ended_ && process_.ends_within(Deadline(0.001)))
    ended_ = process_.wait_until_ended(Deadline(1));
  return ended_;
}

void Job::wait(const Deadline& deadline, const std::atomic<bool>& give_up) {
  while (!has_ended() && !deadline.passed() && !give_up)
    std::this_thread::sleep_for(std::chrono::milliseconds(20));
}

void Job::cancel() {
  if (has_ended()) return;
  const std::lock_guard lock(mutex_);
  process_.ask_to_end();
  process_.wait_until_ended(Deadline(kEndingSeconds));
  ended_ = cancelled_ = true;
}

OrderedJson Job::report() {
  const bool ended = has_ended();
  const std::lock_guard lock(mutex_);
  // A rejected kernel is an answer, not a failure.
  const int status = ended ? process_.exit_code() : kDone;
  const std::string state = cancelled_                               ? "cancelled"
                            : !ended                                 ? "running"
                            : status == kWaiting                     ? "waiting"
                            : status == kDone || status == kRejected ? "done"
                                                                     : "failed";
  OrderedJson report = {{"state", state}, {"results", OrderedJson::array()}};
  const std::string results = read_text(files_.path() / "results").value_or("");
  for (const std::string_view line : split_lines(results)) {
    OrderedJson result = OrderedJson::parse(line, nullptr, false);
    if (result.is_object()) report["results"].push_back(std::move(result));
  }
  if (state != "done")
    report[state == "failed" ? "error" : "progress"] = last_lines(files_.path() / "progress");
  if (run_folder_.empty()) return report;
  report["folder"] = fs::absolute(run_folder_).string();
  if (const Inbox inbox(fs::absolute(run_folder_));
      state == "waiting" && fs::is_directory(inbox.folder())) {
    for (const int64_t call : inbox.unanswered()) {
      report["inbox"].push_back({{"prompt", inbox.prompt_path(call).string()},
                                 {"reply", inbox.reply_path(call).string()}});
    }
  }
  return report;
}

}  // namespace hone
