#include "search/asking.h"

#include <fcntl.h>
#include <fmt/format.h>

#include "model/inbox.h"
#include "search/replies.h"
#include "search/spending.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr const char* kReserveFile = ".reserve";

// Lowering --max-calls is the way to give up on prompts that will never be answered.
std::vector<ModelCall> awaited_calls(RunStore& store, const RunSettings& settings) {
  std::vector<ModelCall> calls = store.history().unanswered_calls();
  const int64_t left = std::max<int64_t>(0, settings.max_calls - store.usage().calls);
  calls.resize(std::min<size_t>(calls.size(), left));
  for (ModelCall& call : calls) {
    if (settings.model_at(call.asked).weight == 0)
      call.asked = choose_model(settings, call.purpose, call.id);
  }
  return calls;
}

// Disk space that is held while calls are in flight, so that their replies have somewhere to go.
class Reserve {
 public:
  Reserve(const fs::path& folder, int64_t calls) : path_(folder / kReserveFile) {
    constexpr int64_t kBytesForACall = int64_t{256} << 10;
    const UniqueFd file(open(path_.c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0666));
    const int error = file.valid() ? posix_fallocate(file.get(), 0, calls * kBytesForACall) : errno;
    if (error != ENOSPC && error != EDQUOT) return;
    release();
    throw MachineError(folder.string() + " has no room for the models' replies: free some space");
  }
  Reserve(const Reserve&) = delete;
  Reserve& operator=(const Reserve&) = delete;
  ~Reserve() { release(); }

  void release() const { unlink(path_.c_str()); }

 private:
  fs::path path_;
};

class Flight {
 public:
  Flight(Run& run, const Providers& providers)
      : run_(run),
        providers_(providers),
        calls_left_(run.settings().max_calls - run.store().usage().calls) {}

  void fly() {
    launch();
    while (!flying_.empty()) {
      flying_.begin()->second.landing.wait_for(std::chrono::milliseconds(20));
      if (std::erase_if(flying_, [this](auto& entry) { return has_landed(entry.second); }) == 0)
        continue;
      if (failure_) continue;
      launch();
      run_.judge_new_candidates();
    }
    if (failure_) std::rethrow_exception(failure_);
  }

 private:
  struct Call {
    double promised_dollars;
    std::shared_future<void> landing;
  };

  void launch() {
    const RunSettings& settings = run_.settings();
    for (const ModelCall& call : awaited_calls(run_.store(), settings)) {
      Provider* provider = providers_.at(call.asked).get();
      if (provider == nullptr || flying_.contains(call.id)) continue;
      double promised = 0;
      for (const auto& [id, other] : flying_) promised += other.promised_dollars;
      const auto allowance = allowance_for(call, run_.store(), settings, promised);
      const double seconds = run_.seconds_left();
      if (!allowance || seconds <= 0 || calls_left_ <= 0 || std::ssize(flying_) >= settings.width)
        return;
      if (!reserve_) reserve_.emplace(run_.store().folder(), settings.width);
      run_.progress().step(fmt::format("round {}, call {} ({}): asking {}", call.round, call.id,
                                       kPurposeNames[call.purpose],
                                       settings.model_at(call.asked).name));
      --calls_left_;
      const ModelRequest request{call.prompt, allowance->tokens, Deadline(seconds)};
      flying_[call.id] = {allowance->dollars,
                          std::async(std::launch::async, [this, provider, call, request] {
                            if (const auto reply = provider->complete(request)) save(call, *reply);
                          })};
    }
  }

  bool has_landed(const Call& call) {
    if (call.landing.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return false;
    try {
      call.landing.get();
    } catch (const MachineError&) {
      if (!failure_) failure_ = std::current_exception();
    }
    return true;
  }

  void save(const ModelCall& call, const Completion& reply) {
    try {
      take_reply(run_.store(), run_.settings(), run_.evaluator().task().target, call, reply);
    } catch (const MachineError&) {
      rescue(call, reply);
      throw;
    }
    const std::string warning = cut_prompt_warning(call.prompt, reply);
    if (!warning.empty()) run_.progress().warn(warning);
  }

  // A resume looks in the inbox first, whatever the model.
  void rescue(const ModelCall& call, const Completion& reply) {
    const Inbox inbox(run_.store().folder());
    reserve_->release();
    try {
      inbox.answer(call.id, reply);
    } catch (const MachineError&) {
      run_.progress().warn(
          fmt::format("this reply could not be saved; to keep it, put it in {}:\n{}",
                      inbox.reply_path(call.id).string(), reply.text));
    }
  }

  Run& run_;
  const Providers& providers_;
  int64_t calls_left_;
  std::exception_ptr failure_;
  std::optional<Reserve> reserve_;
  // Last, so that when anything throws, the calls land and save themselves before the rest is gone.
  std::map<int64_t, Call> flying_;
};

}  // namespace

std::vector<ModelCall> exchange_with_inbox(RunStore& store, const RunSettings& settings,
                                           Target target) {
  const Inbox inbox(store.folder());
  for (const ModelCall& call : store.history().unanswered_calls()) {
    if (const auto reply = inbox.collect(call.id))
      take_reply(store, settings, target, call, *reply);
  }
  std::vector<ModelCall> awaited = awaited_calls(store, settings);
  std::erase_if(awaited, [&](const ModelCall& call) {
    return settings.model_at(call.asked).name != kInboxModel;
  });
  for (const ModelCall& call : awaited) inbox.post(call.id, call.prompt);
  return awaited;
}

void ask_providers(Run& run, const Providers& providers) {
  fs::remove(run.store().folder() / kReserveFile);  // a kill leaves it behind
  Flight(run, providers).fly();
}

}  // namespace hone
