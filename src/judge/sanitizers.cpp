#include "judge/sanitizers.h"

#include <fmt/format.h>

#include <fstream>

#include "judge/sanitizer_log.h"
#include "task/case.h"
#include "util/embedded.h"
#include "util/stages.h"
#include "util/text.h"

namespace hone {
namespace {

constexpr double kBudgetSeconds = 10;
constexpr double kPatienceSeconds = 30;

struct Tool {
  Target target;
  std::string name;
  std::string subject;
  std::string options;       // of compute-sanitizer, or of g++'s runtime
  std::string runtime = {};  // "asan" or "tsan"
  std::string kind = {};     // as in -fsanitize=
};

// synccheck is first because what it finds may hang a kernel under the others.
const std::vector<Tool> kTools = {
    {Target::cuda, "synccheck", "misused barriers", ""},
    {Target::cuda, "memcheck", "accesses out of bounds", "--padding 256"},
    {Target::cuda, "racecheck", "races in shared memory", ""},
    {Target::cuda, "initcheck", "reads of unwritten global memory", "--check-api-memory-access no"},

    {Target::cpu, "AddressSanitizer", "accesses out of bounds",
     "ASAN_OPTIONS=detect_leaks=0:alloc_dealloc_mismatch=0:new_delete_type_mismatch=0", "asan",
     "address"},
    {Target::cpu, "ThreadSanitizer", "data races",
     "TSAN_OPTIONS=halt_on_error=1:ignore_noninstrumented_modules=1", "tsan", "thread"}};

// Why a tool gave no answer.
struct Unchecked {
  std::string reason;
};

template <typename Words>
bool mentions_any(std::string_view text, const Words& words) {
  return std::any_of(words.begin(), words.end(),
                     [&](const auto& word) { return contains(text, word); });
}

Instrumentation instrumentation_for(const Tool& tool) {
  if (tool.target == Target::cuda) return {};
  Instrumentation added{
      {"-fsanitize=" + tool.kind, "-g", "-U__SANITIZE_ADDRESS__", "-U__SANITIZE_THREAD__"}};
  if (tool.runtime != "tsan") return added;
  added.preamble = embedded_file("runtime/omp_order.h");
  // Each of the header's functions stands in for one of libgomp's.
  for (const std::string_view line : split_lines(added.preamble)) {
    if (!line.starts_with("HONE_") || !contains(line, "(")) continue;
    const std::string_view rest = line.substr(line.find('(') + 1);
    added.flags.push_back("-Wl,--wrap=" + std::string(rest.substr(0, rest.find_first_of(",)"))));
  }
  return added;
}

// Where ThreadSanitizer would miss races, or report ones that are not there.
void require_fit_for_race_check(const Entrant& entrant, const std::string& source) {
  constexpr std::array kUntold = {"GOMP_task",         "GOMP_ordered",    "GOMP_doacross",
                                  "GOMP_single_copy",  "GOMP_teams",      "GOMP_target",
                                  "GOMP_cancel",       "GOMP_loop_start", "_reductions",
                                  "omp_set_nest_lock", "omp_test_lock"};
  if (core_count() < 2) throw Unchecked{"this machine has one core"};
  if (contains(source, "thread_fence") || contains(source, "omp flush")) {
    throw Unchecked{"it does not follow memory fences"};
  }
  std::ifstream file(entrant.libraries.front(), std::ios::binary);
  if (mentions_any(std::string(std::istreambuf_iterator<char>(file), {}), kUntold)) {
    throw Unchecked{"it follows OpenMP's loops, barriers, critical sections and plain locks only"};
  }
}

Command command_for(const Tool& tool, const Toolchain& toolchain, const fs::path& scratch) {
  Command command = worker_command({"TMPDIR=" + scratch.string(), "OMP_WAIT_POLICY=passive"});
  command.folder = scratch;
  std::vector<std::string> words;
  if (tool.target == Target::cuda) {
    if (toolchain.require_cuda().sanitizer.empty())
      throw Unchecked{"compute-sanitizer is not installed"};
    words = split_words(fmt::format(
        "--tool {} {} --log-file log --print-limit 4 --show-backtrace device "
        "--report-api-errors no --target-processes application-only --launch-timeout 100",
        tool.name, tool.options));
    words.insert(words.begin(), toolchain.require_cuda().sanitizer);
  } else {
    const std::string file = "lib" + tool.runtime + ".so";
    const std::string path(
        trim(run_command({{toolchain.require_host().program, "-print-file-name=" + file}},
                         kPatienceSeconds)
                 .output));
    if (!path.starts_with('/')) throw Unchecked{file + " is not installed"};
    words = {"/usr/bin/env", "LD_PRELOAD=" + path, tool.options + ":log_path=log"};
  }
  command.words.insert(command.words.begin(), words.begin(), words.end());
  return tool.target == Target::cuda ? command : confined(command, {"--fixed-addresses"});
}

std::string read_logs(const fs::path& scratch) {
  std::string text;
  for (const auto& entry : fs::directory_iterator(scratch)) {
    if (entry.path().stem() == "log") text += read_text(entry.path()).value_or("");
  }
  return text;
}

double work_in(const Task& task, const Question& question) {
  constexpr double kFlopsPerAccess = 16;
  return 1e5 + static_cast<double>(total_elements(task, question.at)) +
         flop_count(task, question.at).value_or(0) / kFlopsPerAccess;
}

// One tool on one kernel.
class Inspection {
 public:
  Inspection(Judge& judge, const Tool& tool, const std::string& source)
      : judge_(judge), tool_(tool), source_(source) {}

  // What was covered, in words. Throws Unchecked.
  Outcome<std::string> run(const Submission& submission) {
    auto entrant = judge_.admit(submission);
    if (!entrant)
      throw Unchecked{"the kernel does not build with it: " + first_line(entrant.error().reason)};
    if (tool_.target == Target::cpu && contains(source_, "no_sanitize"))
      throw Unchecked{"the kernel turns it off"};
    if (tool_.runtime == "tsan") require_fit_for_race_check(*entrant, source_);
    entrant->launch = Launch::direct;
    entrant->patience_seconds = kPatienceSeconds;
    const Outcome<void> answered = sit(std::move(*entrant));

    const std::string log = read_logs(scratch_.path());
    if (const std::string finding = first_finding(log); !finding.empty()) return blame(finding);
    const std::string trouble = tool_.target == Target::cuda ? trouble_in(log) : first_line(log);
    if (!answered && answered.error().status == Status::wrong && trouble.empty()) {
      return reject(Status::wrong, fmt::format("under {}, which schedules threads differently, {}",
                                               tool_.name, answered.error().reason));
    }
    if (!answered)
      throw Unchecked{fmt::format("{} {}", shorten(answered.error().reason, 200), trouble)};
    if (!trouble.empty()) throw Unchecked{trouble};
    return fmt::format(
        "in {} of {} cases{}", done_, judge_.exam().all_questions().size(),
        timed_done_ == judge_.exam().timed().size() ? "" : ", not in every timed one");
  }

 private:
  // The small questions first, for as long as the next one should fit the budget.
  Outcome<void> sit(Entrant entrant) try {
    const Task& task = judge_.task();
    std::vector<const Question*> questions = judge_.exam().all_questions();
    std::stable_sort(questions.begin(), questions.end(),
                     [&](const Question* left, const Question* right) {
                       return work_in(task, *left) < work_in(task, *right);
                     });
    Machine& machine = judge_.machine();
    const auto worker = machine.open_sanitized_worker(
        command_for(tool_, machine.builder().toolchain(), scratch_.path()),
        {entrant.libraries.begin(), entrant.libraries.end()}, scratch_.path());
    Sitting sitting = judge_.sit(*worker, std::move(entrant));
    const Deadline deadline(kBudgetSeconds);
    double seconds_per_work = 0;
    Outcome<void> answered;
    for (const Question* question : questions) {
      if (seconds_per_work * work_in(task, *question) > deadline.seconds_left()) break;
      const Stopwatch watch;
      last_ = question;
      answered = sitting.answer_once(*question);
      if (!answered || !first_finding(read_logs(scratch_.path())).empty()) break;
      seconds_per_work = done_ == 0 ? 0 : watch.seconds() / work_in(task, *question);
      ++done_;
      for (const Question& timed : judge_.exam().timed()) timed_done_ += &timed == question ? 1 : 0;
    }
    worker->finish();
    return answered;
  } catch (const MachineError& error) {
    return reject(Status::crash, error.what());
  }

  tl::unexpected<Rejection> blame(const std::string& finding) const {
    constexpr std::array kBulkCopies = {"async.bulk", "async_bulk"};
    if (tool_.name == "initcheck" && mentions_any(source_, kBulkCopies)) {
      throw Unchecked{"it does not see every bulk copy's writes, so this report may be false: " +
                      finding};
    }
    return reject(Status::wrong,
                  fmt::format("its answers are right only by luck: {} finds {}, at {}{}: {}",
                              tool_.name, tool_.subject, describe(judge_.task(), *last_),
                              tool_.target == Target::cuda ? " or a smaller case" : "", finding));
  }

  Judge& judge_;
  const Tool& tool_;
  const std::string& source_;
  TemporaryFolder scratch_;
  const Question* last_ = nullptr;
  size_t done_ = 0;
  size_t timed_done_ = 0;
};

}  // namespace

Coverage unsanitized(Target target, const std::string& why) {
  std::vector<std::string> subjects;
  for (const Tool& tool : kTools) {
    if (tool.target == target) subjects.push_back(tool.subject);
  }
  return {{}, {fmt::format("faults that change no answer ({}): {}", join(subjects, ", "), why)}};
}

Outcome<Coverage> sanitize(Judge& judge, const std::string& source, Progress& progress) {
  const Stage stage("sanitizers");
  std::vector<std::pair<const Tool&, Submission>> runs;
  for (const Tool& tool : kTools) {
    if (tool.target != judge.task().target) continue;
    runs.emplace_back(tool, judge.submit(source, Author::candidate, instrumentation_for(tool)));
  }
  Coverage coverage;
  for (const auto& [tool, submission] : runs) {
    progress.step(fmt::format("running {}", tool.name));
    try {
      const auto covered = Inspection(judge, tool, source).run(submission);
      if (!covered) return tl::unexpected(covered.error());
      coverage.checked.push_back(fmt::format("{}, by {}, {}", tool.subject, tool.name, *covered));
    } catch (const Unchecked& unchecked) {
      coverage.not_checked.push_back(
          fmt::format("{}, by {}: {}", tool.subject, tool.name, trim(unchecked.reason)));
    }
  }
  return coverage;
}

}  // namespace hone
