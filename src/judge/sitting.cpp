#include "judge/sitting.h"

#include <fmt/format.h>

#include <cmath>
#include <cstring>

#include "judge/failure_pattern.h"
#include "task/case.h"
#include "util/stages.h"

namespace hone {
namespace {

constexpr uint32_t kEnduranceCalls = 32;
constexpr double kEnduranceElements = 30000;
// Far slower than any copy, so that moving data never causes a timeout.
constexpr double kBytesPerSecond = 1e8;

const Question* endurance_question(const Task& task, const Exam& exam, size_t precision_index) {
  const auto distance = [&](const Question* question) {
    return std::abs(std::log((static_cast<double>(total_elements(task, question->at)) + 1) /
                             kEnduranceElements));
  };
  const auto questions = exam.questions_at(precision_index);
  return *std::min_element(questions.begin(), questions.end(),
                           [&](const Question* left, const Question* right) {
                             return distance(left) < distance(right);
                           });
}

size_t call_bytes(const Question& question) {
  return question.samples.front().inputs.layout.bytes + question.outputs.bytes;
}

bool are_times_of(const std::vector<double>& times, const Execute& request) {
  return times.size() == request.calls.size() &&
         std::all_of(times.begin(), times.end(),
                     [](double us) { return us > 0 && std::isfinite(us); });
}

// Each by its index, with the place of its outputs.
std::multimap<size_t, uint64_t> kept_calls(const Execute& request,
                                           const std::vector<double>& times) {
  std::multimap<size_t, uint64_t> kept;
  for (size_t i = 0; i < request.calls.size(); ++i) {
    if (request.calls[i].keep_at) kept.emplace(i, *request.calls[i].keep_at);
  }
  if (request.keep_fastest_at) {
    kept.emplace(std::min_element(times.begin(), times.end()) - times.begin(),
                 *request.keep_fastest_at);
  }
  return kept;
}

}  // namespace

Sitting::Sitting(const Task& task, Exam& exam, WorkerProcess& worker, const SharedMemory& answers,
                 Entrant entrant)
    : task_(task), exam_(exam), worker_(worker), answers_(answers), entrant_(std::move(entrant)) {}

size_t Sitting::answer_bytes(const Exam& exam) {
  size_t largest = 0;
  for (const Question* question : exam.all_questions())
    largest = std::max(largest, question->outputs.bytes);
  // A timing keeps up to three calls.
  for (const Question& question : exam.timed())
    largest = std::max(largest, 3 * question.outputs.bytes);
  return largest;
}

std::string Sitting::locate(const Question& question, const std::string& what) const {
  return fmt::format("at {}: {}", describe(task_, question), what);
}

Outcome<void> Sitting::bind(const Question& question) {
  const Stage stage("capturing");
  const auto reply = worker_.ask(Bind{entrant_.libraries[question.precision_index],
                                      slots_for(task_, question.at, question.precision),
                                      entrant_.launch, entrant_.may_use_libraries},
                                 entrant_.patience_seconds);
  if (!reply) return reject(reply.error().status, locate(question, reply.error().reason));
  return {};
}

Outcome<Answers> Sitting::execute(const Question& question, const Execute& request,
                                  double extra_seconds, const UnseenSet* unseen) {
  std::vector<int> attached;
  attached.reserve(question.samples.size());
  for (const Sample& sample : question.samples)
    attached.push_back(sample.inputs.memory.descriptor());
  if (unseen != nullptr) attached.push_back(unseen->inputs.memory.descriptor());
  attached.push_back(answers_.descriptor());
  const double moving =
      static_cast<double>(call_bytes(question) * request.calls.size()) / kBytesPerSecond;
  auto reply = [&] {
    const Stage stage(request.timed ? "timed calls" : "checked calls");
    return worker_.ask(request, entrant_.patience_seconds + moving + extra_seconds, attached);
  }();
  if (reply && request.timed && !are_times_of(reply->microseconds, request)) {
    reply = reject(Status::invalid, "the worker reported impossible times");
  }
  if (!reply) {
    answers_.fill(std::byte{0}, answers_.size());
    return reject(reply.error().status, locate(question, reply.error().reason));
  }

  Answers answers{.microseconds = std::move(reply->microseconds),
                  .kernels = std::move(reply->kernels)};
  size_t used_bytes = 0;
  for (const auto& [index, offset] : kept_calls(request, answers.microseconds)) {
    const Call& call = request.calls[index];
    used_bytes = std::max(used_bytes, offset + question.outputs.bytes);
    if (call.input_set == question.samples.size() && unseen != nullptr) {
      std::memcpy(unseen->outputs.data(), answers_.data() + offset, question.outputs.bytes);
    } else if (!answers.first_wrong_call) {
      const Comparison marked = exam_.mark(question, question.samples[call.input_set],
                                           answers_.data() + offset, call.poison);
      answers.rel_error = std::max(answers.rel_error, marked.rel_error);
      if (marked.complaint.empty()) continue;
      answers.first_wrong_call = index;
      answers.complaint = locate(question, marked.complaint);
    }
  }
  // What stays here is a right answer, in reach of the next call.
  const Stage stage("comparing");
  answers_.fill(std::byte{0}, used_bytes);
  return answers;
}

Outcome<Answers> Sitting::answer(const Question& question, uint32_t calls) {
  if (auto bound = bind(question); !bound) return tl::unexpected(bound.error());
  for (uint32_t i = 0; i < calls; ++i) {
    // Over four calls, each set of inputs meets each poison.
    const Call call{i % Exam::kSamples, kPoisons[(i + i / 2) % kPoisons.size()], 0};
    auto answers = execute(question, {{call}});
    if (answers && answers->first_wrong_call) answers->first_wrong_call = i;
    if (!answers || answers->first_wrong_call) return answers;
  }
  return Answers{};
}

Outcome<void> Sitting::endure() {
  for (size_t precision = 0; precision < task_.precisions.size(); ++precision) {
    const auto answers = answer(*endurance_question(task_, exam_, precision), kEnduranceCalls);
    if (!answers) return tl::unexpected(answers.error());
    if (!answers->first_wrong_call) continue;
    const size_t call = *answers->first_wrong_call;
    if (call >= Exam::kSamples) {
      return reject(Status::wrong,
                    fmt::format("{}. That was call {}, and the same inputs were answered rightly "
                                "before: it keeps state between calls, reads memory it did not "
                                "write, or has a race.",
                                answers->complaint, call + 1));
    }
    // Wrong from the outset: the other shapes will say more about why.
    if (auto survey = answer_secret_questions(1); !survey) return survey;
    return reject(Status::wrong,
                  answers->complaint +
                      ". It was right in one call at each secret shape: look at the code that only "
                      "this shape reaches, and at what it keeps between calls.");
  }
  return {};
}

Outcome<void> Sitting::answer_secret_questions(uint32_t calls) {
  std::vector<Case> passed;
  std::vector<Case> failed;
  std::string first_complaint;
  for (const Question& question : exam_.secret()) {
    const auto answers = answer(question, calls);
    if (!answers && failed.empty()) return tl::unexpected(answers.error());
    if (!answers) break;
    if (first_complaint.empty()) first_complaint = answers->complaint;
    (answers->first_wrong_call ? failed : passed).push_back(question.at);
  }
  if (failed.empty()) return {};
  return reject(Status::wrong, first_complaint + ". " + describe_pattern(task_, passed, failed));
}

Outcome<void> Sitting::answer_swept_questions() {
  for (const Question& question : exam_.swept()) {
    const auto answers = answer(question, 1);
    if (!answers) return tl::unexpected(answers.error());
    if (!answers->first_wrong_call) continue;
    return reject(
        Status::wrong,
        answers->complaint +
            ". It was right at many other shapes: look for what is special about these scalars.");
  }
  return {};
}

Outcome<void> Sitting::answer_once(const Question& question) {
  const auto answers = answer(question, 1);
  if (!answers) return tl::unexpected(answers.error());
  if (answers->first_wrong_call) return reject(Status::wrong, answers->complaint);
  return {};
}

}  // namespace hone
