#include "executor/remote_evaluator.h"

#include "executor/pool.h"

namespace hone {
namespace {

class RemoteEvaluator : public Evaluator {
 public:
  RemoteEvaluator(const Task& task, const Placement& placement, const Terms& terms,
                  Progress& progress)
      : task_(task), pool_(task, placement, terms, progress) {}

  const Task& task() const override { return task_; }
  Platform machine() override { return pool_.platform(); }
  size_t device_count() override { return std::max<size_t>(1, pool_.ready_count()); }
  Card card() override { return ask_once(card_, Ask::card); }
  std::vector<std::optional<Floor>> floors() override { return ask_once(floors_, Ask::floors); }

  const std::vector<std::string>& weaknesses() override {
    return ask_once(weaknesses_, Ask::weaknesses);
  }

  void begin_finals() override {
    in_finals_ = true;
    weaknesses_.reset();
  }

  // Which worker will build it is not known yet.
  Submission submit(const std::string& source) override { return {.source = source}; }

  void judge_each(const std::vector<Submission>& submissions, Depth depth,
                  const std::function<void(size_t, Verdict)>& report) override {
    pool_.run(with_state({Ask::judge, depth}), sources_of(submissions),
              [&](size_t i, const std::string& answer) { report(i, unpack<Verdict>(answer)); });
  }

  Peers measure_peers(const std::optional<std::string>& start) override {
    auto peers = ask<Peers>({.ask = Ask::peers, .start = start});
    if (peers.start) set_start(*peers.start);
    return peers;
  }

  void set_start(const Verdict& start) override { start_verdict_ = start; }

  Evaluation evaluate(const std::string& name, const Verdict& verdict,
                      const Peers& peers) override {
    return ask<Evaluation>(
        {.ask = Ask::evaluate, .name = name, .verdict = verdict, .peers = peers});
  }

  // One order, so all its pairs run on one card. If that is lost, all run again on another.
  Evaluation confirm(const std::string& name, const std::string& source, const Verdict& verdict,
                     const std::optional<std::string>& start, const Peers& peers) override {
    return ask<Evaluation>(
        {.ask = Ask::confirm, .name = name, .verdict = verdict, .start = start, .peers = peers},
        source);
  }

  Observation observe(const std::string& source, const Verdict& verdict, size_t index) override {
    return ask<Observation>({.ask = Ask::observe, .verdict = verdict, .index = index}, source);
  }

 private:
  Order with_state(Order order) const {
    order.in_finals = in_finals_;
    order.start_verdict = start_verdict_;
    return order;
  }

  template <typename T>
  T ask(const Order& order, const std::string& source = "") {
    T value;
    pool_.run(with_state(order), {source},
              [&](size_t /*index*/, const std::string& answer) { value = unpack<T>(answer); });
    return value;
  }

  template <typename T>
  const T& ask_once(std::optional<T>& known, Ask what) {
    if (!known) known = ask<T>({what});
    return *known;
  }

  const Task& task_;
  Pool pool_;
  bool in_finals_ = false;
  std::optional<Verdict> start_verdict_;
  std::optional<Card> card_;
  std::optional<std::vector<std::optional<Floor>>> floors_;
  std::optional<std::vector<std::string>> weaknesses_;
};

}  // namespace

std::unique_ptr<Evaluator> make_remote_evaluator(const Task& task, const Placement& placement,
                                                 const Terms& terms, Progress& progress) {
  return std::make_unique<RemoteEvaluator>(task, placement, terms, progress);
}

}  // namespace hone
