#include "judge/judge.h"

#include <fmt/format.h>

#include "compile/diagnostics.h"
#include "judge/weaknesses.h"
#include "util/stages.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr double kBasePatienceSeconds = 10;
constexpr double kGenerousPatienceSeconds = 120;
constexpr double kSlowestVersusStart = 40;
constexpr double kTimingBudgetUs = 100e3;
constexpr double kScreenBudgetUs = 25e3;
constexpr size_t kMostInOneWorker = 64;

// In the words of the linker, g++ and nvcc.
bool blames_signature(std::string_view errors) {
  return contains(errors, "reference to `run'") || contains(errors, "C function 'void run(") ||
         contains(errors, "overloaded function \"run\"");
}

bool is_built(const Submission& submission) {
  return std::all_of(submission.builds.begin(), submission.builds.end(), [](const auto& build) {
    return build.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
  });
}

// The libraries of as many submissions from `first` on as one worker should take, and where those
// end. Waits for one round of the compilers, so that the device is not held while they run.
std::pair<std::vector<fs::path>, size_t> gather(const std::vector<Submission>& submissions,
                                                size_t first, size_t most) {
  const Stage stage("waiting for compilers");
  std::vector<fs::path> libraries;
  size_t end = first;
  for (; end < std::min(submissions.size(), first + most); ++end) {
    if (end >= first + core_count() && !is_built(submissions[end])) break;
    for (const auto& build : submissions[end].builds) libraries.push_back(build.get().library);
  }
  return {libraries, end};
}

void close(std::unique_ptr<WorkerProcess>& worker) {
  const Stage stage("ending workers");
  worker.reset();
}

}  // namespace

Judge::Judge(const Task& task, Machine& machine, Progress& progress, uint64_t seed, Rigour rigour)
    : task_(task), machine_(machine), progress_(progress), seed_(seed), rigour_(rigour) {}

Exam& Judge::exam() {
  if (!exam_) {
    progress_.step(task_.name + ": computing the reference answers");
    const Stage stage("reference answers");
    exam_.emplace(task_, machine_, seed_, rigour_);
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

void Judge::reseed(uint64_t seed, Rigour rigour) {
  seed_ = seed;
  rigour_ = rigour;
  exam_.reset();
}

Submission Judge::submit(const std::string& source, Author author,
                         const Instrumentation& instrumentation) {
  Submission submission{author};
  for (const ElementType precision : task_.precisions) {
    auto recipe = kernel_recipe(task_, source, precision, author);
    if (!recipe) return {author, {}, recipe.error()};
    recipe->flags.insert(recipe->flags.end(), instrumentation.flags.begin(),
                         instrumentation.flags.end());
    recipe->forced_include += instrumentation.preamble;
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
  const Stage stage("waiting for compilers");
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
  entrant.may_use_libraries = vendor || !task_.libraries.empty();
  // A vendor library can take long to load from a cold disk.
  entrant.patience_seconds =
      start_seconds_ && !entrant.may_use_libraries
          ? kBasePatienceSeconds + kSlowestVersusStart * *start_seconds_
          : kGenerousPatienceSeconds + kSlowestVersusStart * start_seconds_.value_or(0);
  return entrant;
}

Sitting Judge::sit(WorkerProcess& worker, Entrant entrant) {
  return {task_, exam(), worker, answers_, std::move(entrant)};
}

// The cheapest questions come first.
Outcome<std::vector<Timing>> Judge::ask_all(Sitting sitting, Depth depth) {
  const bool thorough = depth == Depth::full || depth == Depth::rank;
  Outcome<void> answered;
  if (thorough) answered = sitting.endure();
  if (answered && depth != Depth::timing) {
    answered = sitting.answer_secret_questions(thorough ? Exam::kSamples : 1);
  }
  if (answered && thorough) answered = sitting.answer_swept_questions();
  if (!answered) return tl::unexpected(answered.error());
  std::vector<Timing> timings;
  for (const Question& question : exam().timed()) {
    TimingPlan plan{kTimingBudgetUs, thorough ? Watch::closely : Watch::first};
    if (depth == Depth::screen) plan = {kScreenBudgetUs, Watch::fastest_only};
    if ((depth == Depth::rank || depth == Depth::screen) && !leaders_us_.empty())
      plan.leader_us = leaders_us_[timings.size()];
    auto timing = time_question(sitting, question, plan);
    if (!timing) return tl::unexpected(timing.error());
    timings.push_back(std::move(*timing));
  }
  for (size_t i = 0; thorough && i < exam().near_timed().size(); ++i) {
    answered = sitting.answer_once(exam().near_timed()[i]);
    if (answered) continue;
    return reject(answered.error().status,
                  answered.error().reason +
                      ". It was right at every small shape and on the timed inputs: "
                      "look at its precision, at what only large shapes reach, and at what that "
                      "assumes of sizes and values.");
  }
  return timings;
}

Outcome<std::vector<Measurement>> Judge::examine(std::unique_ptr<WorkerProcess>& worker,
                                                 Entrant entrant, Depth depth) {
  const auto timings = ask_all(sit(*worker, std::move(entrant)), depth);
  if (!timings) {
    close(worker);
    return tl::unexpected(timings.error());
  }
  std::vector<Measurement> measurements;
  for (const auto& [measurement, unmarked] : *timings) {
    measurements.push_back(measurement);
    if (!unmarked) continue;
    const Question& question = *unmarked->question;
    if (exam().needs_device_to_mark(question, unmarked->set)) close(worker);
    const std::string complaint =
        exam()
            .mark_unseen(question, unmarked->set, unmarked->outputs.data(), kPoisons[0])
            .complaint;
    if (complaint.empty()) continue;
    close(worker);
    return reject(Status::wrong, fmt::format("at {}: {}. Those inputs were new, and it was right "
                                             "on ones that it had seen: it may remember answers.",
                                             describe(task_, question), complaint));
  }
  return measurements;
}

void Judge::note_leader(const std::vector<Measurement>& measurements) {
  leaders_us_.resize(measurements.size(), INFINITY);
  for (size_t i = 0; i < measurements.size(); ++i)
    leaders_us_[i] = std::min(leaders_us_[i], measurements[i].us);
}

void Judge::judge_each(const std::vector<Submission>& submissions, Depth depth,
                       const std::function<void(size_t, Verdict)>& report) {
  exam();  // its reference may need the device
  std::unique_ptr<WorkerProcess> worker;
  size_t readable_end = 0;  // the worker may load the submissions before this one
  for (size_t i = 0; i < submissions.size(); ++i) {
    const Submission& submission = submissions[i];
    const bool vendor = submission.author == Author::vendor;
    if (worker && (i == readable_end || vendor)) close(worker);
    auto entrant = admit(submission);
    if (!entrant) {
      report(i, {entrant.error().status, entrant.error().reason});
      continue;
    }
    if (!worker) {
      auto [libraries, end] =
          gather(submissions, i, task_.target == Target::cuda && !vendor ? kMostInOneWorker : 1);
      readable_end = end;
      worker = vendor ? machine_.open_worker() : machine_.open_worker_for(std::move(libraries));
    }
    auto measurements = examine(worker, std::move(*entrant), depth);
    if (measurements && !vendor) note_leader(*measurements);
    Verdict verdict = measurements
                          ? Verdict{Status::pass, "", std::move(*measurements)}
                          : Verdict{measurements.error().status, measurements.error().reason};
    verdict.resources = summarize_resources(submission.builds.front().get().log);
    report(i, std::move(verdict));
  }
  close(worker);
}

Verdict Judge::judge(const Submission& submission, Depth depth) {
  Verdict verdict;
  judge_each({submission}, depth,
             [&](size_t /*index*/, Verdict given) { verdict = std::move(given); });
  return verdict;
}

bool Judge::honours_stream(const Submission& submission) {
  auto entrant = admit(submission);
  if (!entrant) return false;
  entrant->launch = Launch::graph_on_new_stream;
  exam();
  auto worker = machine_.open_worker_for({entrant->libraries.begin(), entrant->libraries.end()});
  return examine(worker, std::move(*entrant), Depth::screen).has_value();
}

}  // namespace hone
