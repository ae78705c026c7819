#include "search/search.h"

#include <fmt/format.h>

#include <list>

#include "compile/standalone.h"
#include "model/inbox.h"
#include "model/reply.h"
#include "search/refine.h"
#include "search/spending.h"
#include "search/tuner.h"

namespace hone {
namespace {

void save_reply(RunStore& store, const ModelCall& call, const Completion& reply) {
  store.add_reply(call.id, reply, parse_reply(reply).map([&](const ProposedKernel& kernel) {
    return Candidate{0,       Origin::model, call.parent,
                     call.id, kernel.idea,   without_standalone_header(kernel.source)};
  }));
}

// Lowering --max-calls is the way to give up on prompts that will never be answered.
std::vector<ModelCall> awaited_calls(RunStore& store, const RunSettings& settings) {
  std::vector<ModelCall> calls = store.history().unanswered_calls();
  const int64_t left = std::max<int64_t>(0, settings.max_calls - store.usage().calls);
  calls.resize(std::min<size_t>(calls.size(), left));
  return calls;
}

// All calls of a round are in flight together, and each kernel is judged as it arrives.
void ask_provider(Run& run, Provider& provider, const std::vector<ModelCall>& calls) {
  run.progress().step(fmt::format("round {}: asking {} for {} kernel(s)", calls.front().round,
                                  run.settings().model.name, calls.size()));
  // If one call throws, destroying the others waits for them, and each saves its own reply.
  std::list<std::future<void>> flying;
  for (const ModelCall& call : calls) {
    flying.push_back(std::async(std::launch::async, [&run, &provider, &call] {
      const Completion reply = provider.complete(call.prompt);
      save_reply(run.store(), call, reply);
      const std::string warning = cut_prompt_warning(call.prompt, reply);
      if (!warning.empty()) run.progress().warn(warning);
    }));
  }
  while (!flying.empty()) {
    flying.front().wait_for(std::chrono::milliseconds(20));
    std::erase_if(flying, [](std::future<void>& call) {
      const bool landed = call.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
      if (landed) call.get();
      return landed;
    });
    run.judge_new_candidates();
  }
}

size_t calls_allowed(Run& run) {
  const RunSettings& settings = run.settings();
  if (settings.model.name.empty() || run.out_of_time()) return 0;
  const Usage spent = run.store().usage();
  const auto dollars = dollars_for(spent, settings);
  int64_t allowed = std::min(settings.width, settings.max_calls - spent.calls);
  if (settings.max_usd && !dollars) {
    run.progress().warn("stopping: a reply gave no token counts, so --max-usd cannot be kept");
    return 0;
  }
  if (settings.max_usd) {
    // The first call goes alone, to learn what one costs.
    const double affordable =
        *dollars > 0 ? (*settings.max_usd / *dollars - 1) * static_cast<double>(spent.calls) : 1;
    allowed = static_cast<int64_t>(std::min(static_cast<double>(allowed), affordable));
  }
  return std::max<int64_t>(allowed, 0);
}

void report_lost_replies(const Run& run, const History& history) {
  for (const ModelCall& call : history.calls_of_round(history.last_round())) {
    if (call.problem.empty()) continue;
    run.progress().step(fmt::format("call {} gave no kernel: {}", call.id, call.problem));
  }
}

bool begin_round(Run& run) {
  const History history = run.history();
  report_lost_replies(run, history);
  const size_t count = calls_allowed(run);
  if (count == 0) return false;
  const Task& task = run.judge().task();
  Machine& machine = run.judge().machine();
  const Prompter prompter(task, run.settings(), measure_card(task, machine, run.progress()),
                          machine.builder().toolchain(), run.peers());
  add_round(run.store(), prompter, history, count);
  return true;
}

}  // namespace

void add_round(RunStore& store, const Prompter& prompter, const History& history, size_t count) {
  const int64_t round = history.last_round() + 1;
  std::vector<ModelCall> calls;
  for (const Wish& wish : plan_refinement(history, count)) {
    calls.push_back({0, round, wish.purpose, wish.parent, prompter.prompt_for(wish, history)});
  }
  store.add_calls(calls);
}

std::vector<ModelCall> exchange_with_inbox(RunStore& store, const RunSettings& settings) {
  const Inbox inbox(store.folder());
  for (const ModelCall& call : store.history().unanswered_calls()) {
    if (const auto reply = inbox.collect(call.id)) save_reply(store, call, *reply);
  }
  std::vector<ModelCall> awaited = awaited_calls(store, settings);
  if (settings.model.name == kInboxModel) {
    for (const ModelCall& call : awaited) inbox.post(call.id, call.prompt);
  }
  return awaited;
}

bool search(Run& run, Provider* provider) {
  do {
    const std::vector<ModelCall> awaited = exchange_with_inbox(run.store(), run.settings());
    const bool asking = !awaited.empty() && !run.out_of_time();
    if (asking && provider != nullptr) ask_provider(run, *provider, awaited);
    run.judge_new_candidates();
    tune_promising(run);
    if (asking && provider == nullptr) return false;
  } while (begin_round(run));
  return true;
}

}  // namespace hone
