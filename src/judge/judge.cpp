#include "judge/judge.h"

#include <fmt/format.h>

#include "compile/diagnostics.h"
#include "judge/weaknesses.h"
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
    weaknesses_ = find_weaknesses(task_, *exam_);
    answers_ = SharedMemory(Sitting::answer_bytes(*exam_));
    answers_.fill(std::byte{0}, answers_.size());  // on all cores, before a worker does it on one
  }
  return *exam_;
}

const std::vector<std::string>& Judge::weaknesses() {
  exam();
  return weaknesses_;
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

std::unique_ptr<WorkerProcess> Judge::open_worker(const std::vector<Submission>& submissions) {
  if (submissions.front().author == Author::vendor) return machine_.open_worker();
  // This waits for the builds, so the device is not held while compilers run.
  std::vector<fs::path> libraries;
  for (const Submission& submission : submissions) {
    for (const auto& build : submission.builds) libraries.push_back(build.get().library);
  }
  return machine_.open_worker_for(std::move(libraries));
}

std::vector<Verdict> Judge::judge_together(const std::vector<Submission>& submissions,
                                           Depth depth) {
  exam();  // its reference may need the device
  std::unique_ptr<WorkerProcess> worker;
  std::vector<Verdict> verdicts;
  for (const Submission& submission : submissions) {
    auto entrant = admit(submission);
    if (!entrant) {
      verdicts.push_back({entrant.error().status, entrant.error().reason});
      continue;
    }
    if (!worker) worker = open_worker(submissions);
    auto measurements = examine(*worker, std::move(*entrant), depth);
    if (!measurements) worker.reset();
    verdicts.push_back(measurements
                           ? Verdict{Status::pass, "", std::move(*measurements)}
                           : Verdict{measurements.error().status, measurements.error().reason});
    verdicts.back().resources = summarize_resources(submission.builds.front().get().log);
  }
  return verdicts;
}

Verdict Judge::judge(const Submission& submission, Depth depth) {
  return judge_together({submission}, depth).front();
}

std::vector<Verdict> Judge::screen(const std::vector<Submission>& submissions) {
  return judge_together(submissions, Depth::screen);
}

bool Judge::honours_stream(const Submission& submission) {
  auto entrant = admit(submission);
  if (!entrant) return false;
  entrant->launch = Launch::graph_on_new_stream;
  exam();
  return examine(*open_worker({submission}), std::move(*entrant), Depth::screen).has_value();
}

}  // namespace hone
