#include "pool/simulated_executor.h"

#include <csignal>

#include "executor/orders.h"
#include "executor/parcel.h"
#include "util/text.h"

namespace hone::test {
namespace {

void take_time() {
  const double seconds = parse_number(environment_value("SIMULATED_SECONDS")).value_or(0);
  std::this_thread::sleep_for(std::chrono::duration<double>(seconds));
}

Verdict verdict_on(const std::string& source) {
  if (source == "refuse") throw UsageError("the task is bad");
  if (source.starts_with("signal ")) {
    const std::vector<std::string> words = split_words(source);
    if (words.size() < 3 || !fs::exists(words[2])) {
      if (words.size() == 3) write_file(words[2], "");
      raise(static_cast<int>(parse_integer(words.at(1)).value()));
      return {Status::crash, "it died of the scheduler's signal"};
    }
  }
  take_time();
  return {Status::pass, source, {{100}}, environment_value(kVisibleGpus)};
}

class SleepingEvaluator : public Evaluator {
 public:
  explicit SleepingEvaluator(Task task) : task_(std::move(task)) {}

  const Task& task() const override { return task_; }
  Platform machine() override {
    return {{.name = "card" + environment_value("SIMULATED_CARD"), .timer = "sleep"},
            {Compiler{"g++", "no compiler"}, std::nullopt},
            "",
            {true, true}};
  }
  Card card() override { return {machine().facts}; }
  std::vector<std::optional<Floor>> floors() override { return {std::nullopt}; }
  const std::vector<std::string>& weaknesses() override { return state_; }
  void begin_finals() override { state_.emplace_back("finals"); }
  Submission submit(const std::string& source) override { return {.source = source}; }

  void judge_each(const std::vector<Submission>& submissions, Depth /*depth*/,
                  const std::function<void(size_t, Verdict)>& report) override {
    for (size_t i = 0; i < submissions.size(); ++i) report(i, verdict_on(submissions[i].source));
  }

  Peers measure_peers(const std::optional<std::string>& start) override {
    return {verdict_on(start.value()), std::nullopt, {}};
  }
  void set_start(const Verdict& start) override { start_ = start.reason; }

  // Its notes tell what this executor has been told.
  Evaluation evaluate(const std::string& name, const Verdict& /*verdict*/,
                      const Peers& /*peers*/) override {
    Evaluation evaluation;
    evaluation.kernel = name;
    evaluation.notes = state_;
    evaluation.notes.push_back(start_);
    return evaluation;
  }

  Evaluation confirm(const std::string& name, const std::string& source, const Verdict& /*verdict*/,
                     const std::optional<std::string>& /*start*/, const Peers& peers) override {
    return evaluate(name, verdict_on(source), peers);
  }

  Observation observe(const std::string& /*source*/, const Verdict& verdict,
                      size_t index) override {
    take_time();
    return {.target = Target::cpu, .us = verdict.measurements.at(index).us};
  }

 private:
  Task task_;
  std::vector<std::string> state_;
  std::string start_;
};

}  // namespace

void run_simulated_executor() {
  Uplink& uplink = Uplink::open();
  const size_t gpus = take_seat(unpack<Seat>(uplink.receive().body), [](const std::string& name) {
    return parse_integer(name).value_or(8) < 8;
  });
  SleepingEvaluator evaluator(task_of(unpack<Assignment>(uplink.receive().body), uplink.scratch()));
  uplink.send({FrameKind::answer, pack(Opened{evaluator.machine(), "nowhere", gpus})});
  try {
    follow_orders(evaluator, uplink);
  } catch (const UsageError& error) {
    uplink.send({FrameKind::refusal, error.what()});
  }
  while (true) uplink.receive();
}

Placement simulated(size_t workers, const std::string& variables) {
  return {.places = {"command:exec env " + variables},
          .workers = workers,
          .program = fs::read_symlink("/proc/self/exe")};
}

}  // namespace hone::test
