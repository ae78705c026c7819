// Whether a run slows down or swells as it grows. What could do so is the store and the loop, which
// are the same for every target, so this runs on the CPU.

#include <fmt/format.h>

#include <atomic>

#include "search/search.h"
#include "support/support.h"
#include "task/task_folder.h"
#include "util/stages.h"
#include "util/text.h"

namespace hone::test {
namespace {

// One reply in a hundred needs the compiler and a worker, so that those do not hide the rest. The
// others repeat a passing kernel, or are new and break a rule.
class ScriptedProvider : public Provider {
 public:
  explicit ScriptedProvider(std::string kernel) : kernel_(std::move(kernel)) {}

  std::optional<Completion> complete(const ModelRequest& /*request*/) override {
    const int call = calls_++;
    const std::string top = call % 100 == 0 ? fmt::format("#define SEED {}", fresh_seed())
                            : call % 2 == 0 ? fmt::format("// flags: -f{}", call)
                                            : "";
    return Completion{fenced(top + "\n" + kernel_, "cpp")};
  }

 private:
  std::string kernel_;
  std::atomic<int> calls_ = 0;
};

class GrowingRun {
 public:
  GrowingRun(Evaluator& evaluator, const std::string& kernel)
      : store_(folder_.path(), {}, "{}", Candidate{.origin = Origin::start, .source = kernel}),
        run_(store_, settings_, evaluator, progress_) {
    providers_.push_back(std::make_unique<ScriptedProvider>(kernel));
    settings_.plateau = 0;
    settings_.model.name = "scripted";
    settings_.width = 10;
    settings_.max_calls = 0;
  }

  // Returns the seconds that it took.
  double grow_by(int64_t calls) {
    settings_.max_calls += calls;
    const Stopwatch watch;
    search(run_, providers_);
    return watch.seconds();
  }

  int64_t candidates() const { return run_.history().candidate_count(); }

 private:
  TemporaryFolder folder_;
  RunSettings settings_;
  RunStore store_;
  Progress progress_;
  hone::Run run_;
  Providers providers_;
};

TEST(LongRun, TenThousandCandidatesAreEachAsQuickAsAThousand) {
  const Task task = load_task("tests/data/sleepy");
  Machine machine(task.target);
  Progress progress;
  const auto evaluator = make_evaluator(task, machine, progress, test_seed());
  const std::string kernel = replace_all(task.files.at("kernel.cpp"), "3000", "0");
  GrowingRun young(*evaluator, kernel);
  GrowingRun old(*evaluator, kernel);
  old.grow_by(9000);
  // In turn, so that the machine's drift falls on both.
  double young_seconds = 0;
  double old_seconds = 0;
  for (int block = 0; block < 10; ++block) {
    young_seconds += young.grow_by(100);
    old_seconds += old.grow_by(100);
  }
  fmt::print("{:.2f} ms a candidate in the first thousand, {:.2f} ms in the tenth; {} MB\n",
             young_seconds, old_seconds, private_megabytes());
  EXPECT_EQ(old.candidates(), 10001);
  EXPECT_LE(old_seconds, 1.1 * young_seconds);
  EXPECT_LT(private_megabytes(), 200);
}

}  // namespace
}  // namespace hone::test
