// Where the coordinator stops gaining from more workers. All is real but the device and the model.

#include <fmt/format.h>

#include "executor/remote_evaluator.h"
#include "pool/simulated_executor.h"
#include "search/search.h"
#include "support/support.h"
#include "task/task_folder.h"
#include "util/stages.h"
#include "util/text.h"

namespace hone::test {
namespace {

std::string new_kernel() {
  return fmt::format("#define SEED {}\n// {}\nextern \"C\" void run() {{}}\n", fresh_seed(),
                     std::string(4000, 'x'));
}

class InstantModel : public Provider {
 public:
  std::optional<Completion> complete(const ModelRequest& /*request*/) override {
    return Completion{fenced(new_kernel(), "cpp")};
  }
};

double own_processor_seconds() {
  timespec time{};
  clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &time);
  return static_cast<double>(time.tv_sec) + static_cast<double>(time.tv_nsec) / 1e9;
}

struct Rate {
  double a_second = 0;
  double processor_ms = 0;  // the coordinator's, for each kernel
};

class Simulation {
 public:
  Simulation(size_t workers, double seconds)
      : evaluator_(make_remote_evaluator(
            task_, simulated(workers, fmt::format("SIMULATED_SECONDS={}", seconds)), {},
            progress_)),
        store_(folder_.path(), {}, "{}",
               Candidate{.origin = Origin::start, .source = new_kernel()}),
        run_(store_, settings_, *evaluator_, progress_) {
    for (const Deadline deadline(60); evaluator_->device_count() < workers && !deadline.passed();)
      usleep(10000);
    EXPECT_EQ(evaluator_->device_count(), workers);
  }

  Rate judge_backlog(int64_t kernels) {
    store_.transaction([&] {
      for (int64_t i = 0; i < kernels; ++i) store_.add_candidate({.source = new_kernel()});
    });
    return rate_of(kernels, [&] { run_.judge_new_candidates(); });
  }

  Rate search_rounds(int64_t width, int64_t rounds) {
    settings_.model.name = "instant";
    settings_.plateau = 0;
    settings_.strategy = "refine";
    settings_.width = width;
    settings_.max_calls = width * rounds;
    Providers providers;
    providers.push_back(std::make_unique<InstantModel>());
    return rate_of(width * rounds, [&] { search(run_, providers); });
  }

 private:
  Rate rate_of(int64_t kernels, const std::function<void()>& work) {
    const int64_t passed = run_.history().passed_count();
    const double processor = own_processor_seconds();
    const Stopwatch watch;
    work();
    const auto count = static_cast<double>(kernels);
    const Rate rate{count / watch.seconds(), 1e3 * (own_processor_seconds() - processor) / count};
    EXPECT_EQ(run_.history().passed_count(), passed + kernels);
    return rate;
  }

  Task task_ = load_task("tests/data/sleepy");
  Progress progress_;
  TemporaryFolder folder_;
  RunSettings settings_;
  std::unique_ptr<Evaluator> evaluator_;
  RunStore store_;
  hone::Run run_;
};

TEST(Saturation, UpTo256Workers) {
  fmt::print(
      "workers | kernels a second: no judging time | at 1 s each | in a search | CPU ms a "
      "kernel | MB\n");
  testing::internal::CaptureStderr();
  double rate_before = 0;
  for (const int64_t workers : {1, 4, 16, 64, 256}) {
    const Rate ceiling = Simulation(workers, 0).judge_backlog(1024);
    Simulation slow(workers, 1);
    const Rate searching = slow.search_rounds(std::min(workers, kMostWidth), 2);
    const Rate backlog = slow.judge_backlog(4 * workers);
    fmt::print("{} | {:.0f} | {:.1f} | {:.1f} | {:.2f} | {}\n", workers, ceiling.a_second,
               backlog.a_second, searching.a_second, ceiling.processor_ms, private_megabytes());
    // Beyond that it depends on the machine.
    EXPECT_TRUE(workers > 16 || backlog.a_second > 2 * rate_before) << workers << " workers";
    rate_before = backlog.a_second;
  }
  testing::internal::GetCapturedStderr();
}

}  // namespace
}  // namespace hone::test
