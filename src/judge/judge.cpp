#include "judge/judge.h"

#include <fmt/format.h>

#include "compile/diagnostics.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr double kBasePatienceSeconds = 10;
constexpr double kGenerousPatienceSeconds = 120;
constexpr double kSlowestVersusStart = 40;
constexpr double kTimingBudgetUs = 100e3;
constexpr double kScreenBudgetUs = 25e3;

// In the words of the linker, g++ and nvcc.
bool blames_signature(std::string_view errors) {
  return contains(errors, "reference to `run'") || contains(errors, "C function 'void run(") ||
         contains(errors, "overloaded function \"run\"");
}

}  // namespace

Judge::Judge(const Task& task, Machine& machine, Progress& progress, uint64_t seed)
    : task_(task), machine_(machine), progress_(progress), seed_(seed) {}

Exam& Judge::exam() {
  if (!exam_) {
    progress_.step(task_.name + ": computing the reference answers");
    exam_.emplace(task_, machine_, seed_);
    answers_ = SharedMemory(Sitting::answer_bytes(*exam_));
    answers_.fill(std::byte{0}, answers_.size());  // on all cores, before a worker does it on one
  }
  return *exam_;
}

void Judge::reseed(uint64_t seed) {
  seed_ = seed;
  exam_.reset();
}

Submission Judge::submit(const std::string& source, Author author) {
  Submission submission{author};
  for (const ElementType precision : task_.precisions) {
    auto recipe = kernel_recipe(task_, source, precision, author);
    if (!recipe) return {author, {}, recipe.error()};
    submission.builds.push_back(machine_.builder().start(std::move(*recipe)));
  }
  return submission;
}

void Judge::set_start(const Verdict& start) {
  for (const Measurement& measurement : start.measurements) {
    start_seconds_ = std::max(start_seconds_.value_or(0), measurement.us / 1e6);
  }
}

Outcome<Entrant> Judge::admit(const Submission& submission) const {
  if (!submission.refusal.empty()) return reject(Status::invalid, submission.refusal);
  const bool vendor = submission.author == Author::vendor;
  Entrant entrant;
  for (size_t i = 0; i < submission.builds.size(); ++i) {
    const Build& build = submission.builds[i].get();
    if (const auto objection = forbidden_library(task_, build.headers); objection && !vendor) {
      return reject(Status::invalid, *objection);
    }
    if (!build.succeeded()) {
      std::string reason = condense_errors(build.log);
      if (blames_signature(reason)) {
        reason += "\nThe kernel must define exactly: " + declaration_of(task_, Function::run);
      }
      if (i > 0) reason += fmt::format("\nThis is with real = {}.", cpp_name(task_.precisions[i]));
      return reject(Status::build_error, reason);
    }
    entrant.libraries.push_back(build.library);
  }
  entrant.launch = task_.host_in_loop ? Launch::direct
                   : vendor           ? Launch::graph_or_direct
                                      : Launch::graph;
  // A vendor library can take long to load from a cold disk.
  entrant.patience_seconds =
      start_seconds_ && !vendor && task_.libraries.empty()
          ? kBasePatienceSeconds + kSlowestVersusStart * *start_seconds_
          : kGenerousPatienceSeconds + kSlowestVersusStart * start_seconds_.value_or(0);
  return entrant;
}

Outcome<std::vector<Measurement>> Judge::examine(WorkerProcess& worker, Entrant entrant,
                                                 Depth depth) {
  Sitting sitting(task_, exam(), worker, answers_, std::move(entrant));
  Outcome<void> answered;
  if (depth == Depth::full) answered = sitting.endure();
  if (answered && depth != Depth::timing) {
    answered = sitting.answer_secret_questions(depth == Depth::full ? Exam::kSamples : 1);
  }
  if (!answered) return tl::unexpected(answered.error());
  std::vector<Measurement> measurements;
  for (const Question& question : exam().timed()) {
    const auto measured =
        sitting.time(question, depth == Depth::screen ? kScreenBudgetUs : kTimingBudgetUs,
                     depth == Depth::full ? Sitting::Watch::closely : Sitting::Watch::last_call);
    if (!measured) return tl::unexpected(measured.error());
    measurements.push_back(*measured);
  }
  return measurements;
}

Verdict Judge::judge_in(std::unique_ptr<WorkerProcess>& worker, const Submission& submission,
                        Depth depth) {
  auto entrant = admit(submission);
  if (!entrant) return {entrant.error().status, entrant.error().reason};
  exam();  // it may need the device first
  if (!worker) worker = machine_.open_worker();
  auto measurements = examine(*worker, std::move(*entrant), depth);
  const std::string resources = summarize_resources(submission.builds.front().get().log);
  if (measurements) return {Status::pass, "", std::move(*measurements), resources};
  worker.reset();
  return {measurements.error().status, measurements.error().reason, {}, resources};
}

Verdict Judge::judge(const Submission& submission, Depth depth) {
  // The reference is computed while the kernel still compiles, and a bad task is reported first.
  exam();
  std::unique_ptr<WorkerProcess> worker;
  return judge_in(worker, submission, depth);
}

std::vector<Verdict> Judge::screen(const std::vector<Submission>& submissions) {
  // The device is not held while compilers run: another hone may have use for it.
  for (const Submission& submission : submissions) {
    for (const auto& build : submission.builds) build.wait();
  }
  std::unique_ptr<WorkerProcess> worker;
  std::vector<Verdict> verdicts;
  verdicts.reserve(submissions.size());
  for (const Submission& submission : submissions) {
    verdicts.push_back(judge_in(worker, submission, Depth::screen));
  }
  return verdicts;
}

bool Judge::honours_stream(const Submission& submission) {
  auto entrant = admit(submission);
  if (!entrant) return false;
  entrant->launch = Launch::graph_on_new_stream;
  exam();
  return examine(*machine_.open_worker(), std::move(*entrant), Depth::screen).has_value();
}

}  // namespace hone
