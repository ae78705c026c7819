#include <fmt/format.h>

#include <csignal>
#include <set>

#include "executor/frames.h"
#include "executor/remote_evaluator.h"
#include "pool/simulated_executor.h"
#include "support/support.h"
#include "task/task_folder.h"

namespace hone::test {
namespace {

using Sources = std::vector<std::string>;
using testing::ElementsAre;

class Workers : public testing::Test {
 protected:
  ~Workers() override {
    unsetenv(kVisibleGpus);
    unsetenv("SIMULATED_SECONDS");
  }

  Evaluator& open(const Placement& placement, size_t ready = 1) {
    evaluator_ = make_remote_evaluator(task_, placement, {}, progress_);
    for (const Deadline deadline(30); evaluator_->device_count() < ready && !deadline.passed();)
      usleep(10000);
    return *evaluator_;
  }

  // Expects each to pass, once and in order. Returns the GPUs that judged.
  std::set<std::string> judge(const Sources& sources) {
    std::vector<Submission> submissions;
    for (const std::string& source : sources) submissions.push_back(evaluator_->submit(source));
    Sources passed;
    std::set<std::string> gpus;
    evaluator_->judge_each(submissions, Depth::rank, [&](size_t i, const Verdict& verdict) {
      EXPECT_EQ(i, passed.size());
      EXPECT_TRUE(passes(verdict));
      passed.push_back(verdict.reason);
      gpus.insert(verdict.resources);
    });
    EXPECT_TRUE(passed == sources);
    return gpus;
  }

  static Sources numbered(size_t count) {
    Sources sources;
    while (sources.size() < count) sources.push_back(std::to_string(sources.size()));
    return sources;
  }

  std::string once(int signal) const {
    return fmt::format("signal {} {}/{}", signal, folder_.path().string(), fresh_seed());
  }

  TemporaryFolder folder_;

 private:
  Task task_ = load_task("tests/data/sleepy");
  Progress progress_;
  std::unique_ptr<Evaluator> evaluator_;
};

TEST_F(Workers, JudgeSideBySide) {
  open(simulated(8, "SIMULATED_SECONDS=1"), 8);
  const Stopwatch watch;
  judge(numbered(16));
  EXPECT_LT(watch.seconds(), 8);
}

TEST_F(Workers, GetEveryByteOfALargeSource) {
  std::string source = "@hone A\n%0";
  while (source.size() < kMaxTextBytes) source += static_cast<char>(source.size());
  open(simulated(1));
  judge({source, "", source});
}

TEST_F(Workers, TakeEachVisibleGpuAndNoOther) {
  setenv("SIMULATED_SECONDS", "0.2", 1);
  setenv(kVisibleGpus, "5, 2,7,9,1", 1);
  open({.places = {"local"}}, 3);
  EXPECT_THAT(judge(numbered(12)), ElementsAre("2", "5", "7"));
  open({.workers = 2}, 2);
  EXPECT_THAT(judge(numbered(12)), ElementsAre("2", "5"));
  unsetenv(kVisibleGpus);
  open({.places = {"local"}}, 8);
  EXPECT_THAT(judge(numbered(16)), ElementsAre("0", "1", "2", "3", "4", "5", "6", "7"));
}

TEST_F(Workers, OfAnotherModelJudgeNothing) {
  Placement placement = simulated(1, "CUDA_VISIBLE_DEVICES=1 SIMULATED_SECONDS=0.3");
  placement.places.emplace_back("command:sleep 1; SIMULATED_CARD=B CUDA_VISIBLE_DEVICES=2");
  testing::internal::CaptureStderr();
  EXPECT_EQ(open(placement).machine().facts.name, "card");
  const auto gpus = judge(Sources(40, "k"));
  EXPECT_THAT(testing::internal::GetCapturedStderr(),
              HasSubstr("cardB, sleep, cannot be compared"));
  EXPECT_THAT(gpus, ElementsAre("1"));
}

TEST_F(Workers, ThatAreKilledEndedOrSuspendedBlameNoKernel) {
  for (const size_t count : {1, 3}) {
    Placement placement = simulated(count);
    placement.silence_seconds = kLeastSilenceSeconds;
    open(placement, count);
    judge({"a", once(SIGKILL), "b", once(SIGTERM), "c", once(SIGCONT), "d", once(SIGSTOP), "e"});
  }
}

TEST_F(Workers, ThatAreBusyAreNotSilent) {
  Placement placement = simulated(1, "SIMULATED_SECONDS=5");
  placement.silence_seconds = kLeastSilenceSeconds;
  open(placement);
  judge({"slow"});
}

TEST_F(Workers, ThatAreNewLearnTheStateOfTheSearch) {
  Evaluator& evaluator = open(simulated(1));
  const Peers peers = evaluator.measure_peers("the start");
  evaluator.begin_finals();
  EXPECT_THAT(evaluator.confirm("k", once(SIGKILL), {}, "the start", peers).notes,
              ElementsAre("finals", "the start"));
}

TEST_F(Workers, CanBeAskedFromAReport) {
  Evaluator& evaluator = open(simulated(2), 2);
  Sources names;
  evaluator.judge_each({evaluator.submit("a"), evaluator.submit("b"), evaluator.submit("c")},
                       Depth::full, [&](size_t /*index*/, const Verdict& verdict) {
                         names.push_back(evaluator.evaluate(verdict.reason, verdict, {}).kernel);
                       });
  EXPECT_THAT(names, ElementsAre("a", "b", "c"));
}

TEST_F(Workers, ThatAllDieOfOneKernelEndInAnError) {
  open(simulated(12), 12);
  EXPECT_THAT(error_of<MachineError>([&] { judge({"signal 9"}); }),
              HasSubstr("10 workers were lost over one kernel"));
}

TEST_F(Workers, ThatCannotComeBackEndInAnError) {
  Placement placement = simulated(1);
  placement.places = {fmt::format("command:mkdir {}/used &&", folder_.path().string())};
  open(placement);
  EXPECT_THAT(error_of<MachineError>([&] { judge({once(SIGKILL)}); }),
              testing::AllOf(HasSubstr("File exists"), HasSubstr("No worker is left")));
}

TEST_F(Workers, PassOnAnErrorOfTheUsers) {
  open(simulated(2));
  EXPECT_EQ(error_of([&] { judge({"refuse"}); }), "the task is bad");
}

TEST_F(Workers, OfAnotherVersionAreRefused) {
  const fs::path hello = folder_.path() / "hello";
  write_file(hello, "Welcome!\n" + encode_line({FrameKind::hello, "0.0.1 (protocol 0)"}));
  EXPECT_THAT(error_of<MachineError>(
                  [&] { open({{fmt::format("command:cat {}; cat; :", hello.string())}}); }),
              HasSubstr("there is 0.0.1 (protocol 0), and this one is " + executor_version()));
}

TEST(Frames, ArriveInAnyPiecesAndShowDamage) {
  const std::string body("a\0\r\n%41\xFF", 8);
  const std::string line = encode_line({FrameKind::item, body});
  FrameReader reader;
  for (const char byte : "a login script\nwithout a newline" + line) {
    EXPECT_FALSE(reader.next());
    reader.add({&byte, 1});
  }
  EXPECT_EQ(reader.next().value().body, body);
  reader.add(line.substr(0, line.size() - 4) + "\n");
  EXPECT_THAT(error_of<MachineError>([&] { reader.next(); }), HasSubstr("damaged"));
}

TEST(Messages, KeepAProfileAndRefuseAPartOfOne) {
  Observation sent{.us = 1.0 / 3, .floor = Floor{1, 2, INFINITY}};
  add_counters(sent, read_text_or_throw("tests/data/profiles/bank_conflicts.csv"));
  const std::string bytes = pack(sent);
  const auto received = unpack<Observation>(bytes);
  EXPECT_EQ(received.us, sent.us);
  EXPECT_EQ(received.floor->compute_us, INFINITY);
  ASSERT_NE(sent.kernels.at(0).counters.main_stall(), "");
  EXPECT_EQ(received.kernels.at(0).counters.main_stall(), sent.kernels[0].counters.main_stall());
  for (size_t size = 0; size < bytes.size(); size += 7)
    EXPECT_THROW(unpack<Observation>(bytes.substr(0, size)), MachineError);
}

}  // namespace
}  // namespace hone::test
