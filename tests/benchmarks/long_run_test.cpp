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

  Completion complete(const std::string& /*prompt*/) override {
    const int call = calls_++;
    const std::string top = call % 100 == 0 ? fmt::format("// {}", fresh_seed())
                            : call % 2 == 0 ? fmt::format("// flags: -f{}", call)
                                            : "";
    return {fenced(top + "\n" + kernel_, "cpp")};
  }

 private:
  std::string kernel_;
  std::atomic<int> calls_ = 0;
};

TEST(LongRun, TenThousandCandidatesAreEachAsQuickAsAThousand) {
  const TemporaryFolder folder;
  Task task = load_task("tests/data/sleepy");
  const std::string kernel = replace_all(task.files.at("kernel.cpp"), "3000", "0");
  Bench bench(std::move(task));
  RunSettings settings;
  settings.model.name = "scripted";
  settings.width = 10;
  RunStore store(folder.path(), {}, "{}", Candidate{.origin = Origin::start, .source = kernel});
  Progress progress;
  hone::Run run(store, settings, bench.judge(), progress);
  ScriptedProvider provider(kernel);
  const auto milliseconds_each_up_to = [&](int64_t calls) {
    const auto count = static_cast<double>(calls - store.usage().calls);
    settings.max_calls = calls;
    const Stopwatch watch;
    search(run, &provider);
    return 1e3 * watch.seconds() / count;
  };
  milliseconds_each_up_to(10);  // measures the ceilings
  const double first = milliseconds_each_up_to(1010);
  milliseconds_each_up_to(9010);
  const double last = milliseconds_each_up_to(10010);
  fmt::print("{:.2f} ms a candidate in the first thousand, {:.2f} ms in the tenth; {} MB\n", first,
             last, private_megabytes());
  EXPECT_EQ(run.history().candidate_count(), 10011);
  EXPECT_LE(last, 1.1 * first);
  EXPECT_LT(private_megabytes(), 200);
}

}  // namespace
}  // namespace hone::test
