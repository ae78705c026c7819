#include "report/run_data.h"

#include <fmt/format.h>

#include "report/result.h"
#include "report/run_result.h"
#include "report/source_pool.h"
#include "search/attempts.h"
#include "search/spending.h"
#include "search/stopping.h"
#include "store/run_reader.h"
#include "store/run_tables.h"
#include "task/case.h"
#include "task/task_folder.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr size_t kMostReasonBytes = 4000;

std::string roofs_key(const std::string& device) { return "roofs on " + device; }

std::optional<double> dollars_for(const ModelCall& call, const RunSettings& settings) {
  const auto prices = prices_of(settings, call.asked);
  if (!prices) return std::nullopt;
  if (prices->input == 0 && prices->output == 0) return 0;
  if (!call.reply->input_tokens || !call.reply->output_tokens) return std::nullopt;
  return static_cast<double>(*call.reply->input_tokens) * prices->input +
         static_cast<double>(*call.reply->output_tokens) * prices->output;
}

OrderedJson answered_calls(RunReader& reader, int64_t count, const RunSettings& settings) {
  const History history = reader.history("");
  OrderedJson calls = OrderedJson::array();
  reader.for_each_id(count, [&](int64_t id) {
    const ModelCall call = history.call(id);
    if (!call.reply) return;
    calls.push_back({{"id", id},
                     {"purpose", kPurposeNames[call.purpose]},
                     {"model", call.reply->model.empty() ? settings.model_at(call.asked).name
                                                         : call.reply->model},
                     {"input_tokens", call.reply->input_tokens},
                     {"output_tokens", call.reply->output_tokens},
                     {"usd", dollars_for(call, settings)},
                     {"problem", shorten(call.problem, kMostReasonBytes)}});
  });
  return calls;
}

// What a candidate lacks is left out, since there may be thousands.
OrderedJson candidate_json(const Candidate& candidate, SourcePool& sources) {
  OrderedJson json = {{"id", candidate.id},
                      {"origin", kOriginNames[candidate.origin]},
                      {"idea", candidate.idea},
                      {"edits", sources.add(candidate.id, candidate.parent, candidate.source)}};
  if (candidate.parent) json["parent"] = *candidate.parent;
  if (candidate.call) json["call"] = *candidate.call;
  if (candidate.tuning) json["tuning"] = *candidate.tuning;
  if (candidate.profile) json["profile"] = candidate.profile->text;
  if (!candidate.verdict) return json;
  const Verdict& verdict = *candidate.verdict;
  json["verdict"] = kStatusNames[verdict.status];
  if (verdict.passed()) {
    json["us"] = verdict.score_us();
    json["resources"] = verdict.resources;
  } else {
    json["gist"] = gist_of(verdict);
    json["reason"] = shorten(verdict.reason, kMostReasonBytes);
  }
  return json;
}

// In the order of a result's cases.
OrderedJson workloads_of(const Task& task) {
  OrderedJson workloads = OrderedJson::array();
  if (task.project) return workloads;
  for (const ElementType precision : task.precisions) {
    for (const Case& at : task.timed) {
      workloads.push_back({{"bytes", compulsory_bytes(task, at, precision)},
                           {"flops", flop_count(task, at)},
                           {"unit", kFlopsUnitNames[flops_unit_for(task, precision)]}});
    }
  }
  return workloads;
}

OrderedJson answer_so_far(RunReader& reader, const Task& task, const std::string& device,
                          const std::optional<Candidate>& best) {
  const auto peers = reader.get(kPeersPrefix + device);
  Evaluation evaluation;
  evaluation.cases = case_results(task, best ? *best->verdict : Verdict(),
                                  peers ? peers_from_text(*peers) : Peers());
  OrderedJson answer = evaluation_json(task, evaluation);
  answer.update({{"verdict", nullptr}, {"reason", "the run is not finished"}});
  return answer;
}

struct Standing {
  std::string device;
  std::optional<OrderedJson> result = {};
};

Standing standing_of(RunReader& reader, const std::vector<std::string>& devices, int64_t calls,
                     int64_t candidates) {
  for (const std::string& device : devices) {
    if (const auto stored = reader.get(result_key(device, calls, candidates)))
      return {device, OrderedJson::parse(Json::parse(*stored).at("json").get<std::string>())};
  }
  return {devices.empty() ? "" : devices.front()};
}

OrderedJson run_data(RunReader& reader) {
  // Rows are only ever added, and candidates after their calls. So counting in this order, before
  // anything is read, leaves no candidate without its call or its model's settings.
  const int64_t candidate_count = reader.history("").candidate_count();
  const int64_t call_count = reader.history("").call_count();
  const RunSettings settings = settings_from_text(reader.get("settings").value());
  Task task = task_from_files(reader.task_files());
  restrict_precision(task, settings.precision);

  OrderedJson calls = answered_calls(reader, call_count, settings);
  const auto answered = static_cast<int64_t>(calls.size());
  std::vector<std::string> devices = reader.devices();
  const auto [device, result] = standing_of(reader, devices, answered, candidate_count);
  std::erase(devices, device);

  const History history = reader.history(device);
  SourcePool sources;
  OrderedJson candidates = OrderedJson::array();
  std::optional<Candidate> best;
  reader.for_each_id(candidate_count, [&](int64_t id) {
    Candidate candidate = history.candidate(id);
    candidates.push_back(candidate_json(candidate, sources));
    if (candidate.passed() && (!best || candidate.verdict->score_us() < best->verdict->score_us()))
      best = std::move(candidate);
  });

  return {{"task", task.name},
          {"description", task.description},
          {"device", device},
          {"other_devices", devices},
          {"finished", result.has_value()},
          {"answer", result ? *result : answer_so_far(reader, task, device, best)},
          {"workloads", workloads_of(task)},
          {"roofs", OrderedJson::parse(reader.get(roofs_key(device)).value_or("{}"))},
          {"strategy", settings.model.name.empty() ? "" : settings.strategy},
          {"max_calls", settings.max_calls},
          {"max_usd", settings.max_usd},
          {"max_minutes", settings.max_minutes},
          {"minutes", parse_number(reader.get("minutes").value_or(""))},
          {"stopped", reader.get(kStoppedKey)},
          {"awaited_calls", call_count - answered},
          {"trials", reader.trial_verdicts(device)},
          {"calls", std::move(calls)},
          {"candidates", std::move(candidates)},
          {"lines", sources.lines()}};
}

}  // namespace

OrderedJson read_run_data(const fs::path& folder) try {
  RunReader reader(folder);
  return run_data(reader);
} catch (const Json::exception& error) {
  throw UsageError(fmt::format("the run in {} is damaged: {}", folder.string(), error.what()));
}

void keep_roofs(RunStore& store, const std::string& device, const Card& card) {
  store.set(roofs_key(device), to_line(OrderedJson{{"bytes_per_second", card.bytes_per_second},
                                                   {"flops_per_second", card.flops_per_second}}));
}

}  // namespace hone
