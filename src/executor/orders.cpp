#include "executor/orders.h"

namespace hone {
namespace {

constexpr std::chrono::milliseconds kGrace(250);

void judge_items(Evaluator& evaluator, const std::vector<std::string>& sources, Depth depth,
                 Uplink& uplink) {
  std::vector<Submission> submissions;
  submissions.reserve(sources.size());
  for (const std::string& source : sources) submissions.push_back(evaluator.submit(source));
  evaluator.judge_each(submissions, depth, [&](size_t /*index*/, const Verdict& verdict) {
    const Frame frame{FrameKind::answer, pack(verdict)};
    verdict.passed() ? uplink.send(frame) : send_after_grace(uplink, frame);
  });
}

std::string answer_to(const Order& order, const std::string& source, Evaluator& evaluator) {
  switch (order.ask) {
    case Ask::weaknesses:
      return pack(evaluator.weaknesses());
    case Ask::card:
      return pack(evaluator.card());
    case Ask::floors:
      return pack(evaluator.floors());
    case Ask::peers:
      return pack(evaluator.measure_peers(order.start));
    case Ask::evaluate:
      return pack(evaluator.evaluate(order.name, order.verdict, order.peers));
    case Ask::confirm:
      return pack(evaluator.confirm(order.name, source, order.verdict, order.start, order.peers));
    case Ask::observe:
      return pack(evaluator.observe(source, order.verdict, order.index));
    default:
      throw MachineError("an order is unknown: is hone the same on both sides?");
  }
}

}  // namespace

void send_after_grace(Uplink& uplink, const Frame& frame) {
  std::this_thread::sleep_for(kGrace);
  uplink.send(frame);
}

void follow_orders(Evaluator& evaluator, Uplink& uplink) {
  bool in_finals = false;
  while (true) {
    std::vector<std::string> items;
    Frame frame = uplink.receive();
    for (; frame.kind == FrameKind::item; frame = uplink.receive())
      items.push_back(std::move(frame.body));
    const auto order = unpack<Order>(frame.body);
    if (order.in_finals && !std::exchange(in_finals, true)) evaluator.begin_finals();
    if (order.start_verdict) evaluator.set_start(*order.start_verdict);
    if (order.ask == Ask::judge) {
      judge_items(evaluator, items, order.depth, uplink);
    } else {
      send_after_grace(uplink, {FrameKind::answer, answer_to(order, items.at(0), evaluator)});
    }
  }
}

}  // namespace hone
