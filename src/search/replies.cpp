#include "search/replies.h"

#include "compile/flags.h"
#include "compile/standalone.h"
#include "model/reply.h"
#include "search/evolve_blocks.h"
#include "search/models.h"
#include "search/prompter.h"
#include "util/text.h"

namespace hone {
namespace {

// The parent with these flags in place of its own.
Result<ProposedKernel> with_flags(const std::string& parent, const std::vector<std::string>& flags,
                                  Target target) {
  const std::string line = "// flags: " + join(flags, " ");
  const auto allowed = requested_flags(line, target);
  if (!allowed) return fail(allowed.error());
  if (*allowed != flags) return fail("`Flags:` was followed by something other than flags");
  std::string source;
  for (const std::string_view kept : split_lines(parent)) {
    const auto own = requested_flags(kept, target);
    if (own && own->empty()) source.append(kept).push_back('\n');
  }
  return ProposedKernel{with_first_line(source, line), "compiled with " + join(flags, " ")};
}

Yield coders_for(const RunSettings& settings, const ModelCall& call, const Completion& reply,
                 bool has_blocks) {
  const auto plans = parse_plans(reply);
  if (!plans) return {.problem = plans.error()};
  Yield yield;
  for (const std::string& plan : *plans) {
    if (std::ssize(yield.calls) == call.plans) break;
    const uint64_t draw = derive_seed(call.id, yield.calls.size());
    yield.calls.push_back({.round = call.round,
                           .purpose = Purpose::code,
                           .parent = call.parent,
                           .prompt = coder_prompt(settings, call, plan, has_blocks),
                           .asked = choose_model(settings, Purpose::code, draw)});
  }
  return yield;
}

Yield yield_of(const History& history, const RunSettings& settings, Target target,
               const ModelCall& call, const Completion& reply) {
  const std::string parent = call.parent ? history.candidate(*call.parent).source : "";
  const auto start = history.start();
  const bool has_blocks = has_evolve_blocks(start);
  auto kernel = parse_reply(reply, parent);
  // Whoever is asked, a whole file is a valid reply. But a plan may quote one.
  if (call.purpose == Purpose::plan && (!kernel || names_plans(reply)))
    return coders_for(settings, call, reply, has_blocks);
  if (call.purpose == Purpose::flags && !kernel) {
    const auto flags = parse_flags(reply);
    if (!flags) return {.problem = flags.error()};
    if (flags->empty()) return {};
    kernel = with_flags(parent, *flags, target);
  }
  if (!kernel) return {.problem = kernel.error()};
  Result<std::string> source = without_standalone_header(kernel->source);
  if (has_blocks) source = keep_to_blocks(call.parent ? parent : start->source, *source);
  if (!source) return {.problem = source.error()};
  // A first generation that was asked for without a device has no island yet.
  const auto island = settings.strategy_in_use() == Strategy::evolve
                          ? std::optional(call.island.value_or(call.id % settings.island_count()))
                          : std::nullopt;
  return {Candidate{.parent = call.parent,
                    .call = call.id,
                    .idea = kernel->idea,
                    .source = *source,
                    .island = island}};
}

}  // namespace

void take_reply(RunStore& store, const RunSettings& settings, Target target, const ModelCall& call,
                const Completion& reply) {
  store.add_reply(call, reply, yield_of(store.history(), settings, target, call, reply));
}

}  // namespace hone
